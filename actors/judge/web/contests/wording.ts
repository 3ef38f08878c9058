import type {CompetitionSummary} from './shapes';

export const STATUSES = {upcoming: 'Upcoming', running: 'Running', ended: 'Ended'};

export const SCORINGS = {
  time: 'Most solved, then the earliest to finish',
  icpc: 'ICPC: most solved, then the least penalty',
};

/** A, B, … Z, AA, AB, … */
export function letterOf(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : letterOf(Math.floor(index / 26) - 1) + letter;
}

export const counted = (count: number, thing: string) =>
  `${count.toLocaleString()} ${thing}${count === 1 ? '' : 's'}`;

/** As in "4:07", "1:04:07" or "2 d 1:04:07". */
export function clock(seconds: number): string {
  const two = (number: number) => String(number).padStart(2, '0');
  const [days, hours, minutes] = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60].map(
    Math.floor,
  ) as [number, number, number];
  if (seconds < 3600) return `${minutes}:${two(seconds % 60)}`;
  return `${days ? `${days} d ` : ''}${hours}:${two(minutes)}:${two(seconds % 60)}`;
}

function lengthOf(minutes: number): string {
  if (minutes >= 2880 && minutes % 1440 === 0) return counted(minutes / 1440, 'day');
  if (minutes >= 120 && minutes % 60 === 0) return counted(minutes / 60, 'hour');
  return counted(minutes, 'minute');
}

export function scheduleOf({startsAt, durationMinutes, problemCount}: CompetitionSummary): string {
  const start = new Date(startsAt).toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'});
  return `${start} · ${lengthOf(durationMinutes)} · ${counted(problemCount, 'problem')}`;
}
