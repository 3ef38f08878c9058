// Times, durations and refusals as the live page words them.

import {OdeonError} from '../../bridge/web/client';
import {explain} from '../../bridge/web/shell/explain';

const timeOfDay = new Intl.DateTimeFormat(undefined, {timeStyle: 'short'});
const dateAndTime = new Intl.DateTimeFormat(undefined, {dateStyle: 'medium', timeStyle: 'short'});
const integers = new Intl.NumberFormat();

export function formatCount(count: number): string {
  return integers.format(count);
}

/** With the date, unless that is today's. */
export function formatTime(rfc3339: string): string {
  const time = new Date(rfc3339);
  const isToday = time.toDateString() === new Date().toDateString();
  return (isToday ? timeOfDay : dateAndTime).format(time);
}

export function formatDuration(seconds: number): string {
  if (seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

export function explainRefusedComment(error: unknown): string {
  if (!(error instanceof OdeonError)) return explain(error);
  switch (error.code) {
    case 'muted':
      return 'A moderator has muted you on this video.';
    case 'comments_closed':
      return 'Comments are closed.';
    case 'slow_mode': {
      const wait = formatDuration(error.problem.retryAfter ?? 1);
      return `Slow mode is on. You can comment again in ${wait}.`;
    }
    default:
      return explain(error);
  }
}
