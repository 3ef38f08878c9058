import {useEffect, useState} from 'preact/hooks';
import {readHits, type MonthOfHits} from './api';

const MONTHS_SHOWN = 12;
/** By then the reader's own hit has been counted. */
const COUNTING_LAG_MS = 5000;

/** The last year in UTC, with the months that had no hits. */
function lastYear(counted: MonthOfHits[]) {
  const now = new Date();
  return Array.from({length: MONTHS_SHOWN}, (_, at) => {
    const start = new Date(
      Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + at + 1 - MONTHS_SHOWN),
    );
    const month = start.toISOString().slice(0, 7);
    const name = start.toLocaleString([], {month: 'short', timeZone: 'UTC'});
    return {month, name, hits: counted.find((entry) => entry.month === month)?.hits ?? 0};
  });
}

export function HitChart({link}: {link: string}) {
  const [counted, setCounted] = useState<MonthOfHits[] | null>(null);
  useEffect(() => {
    // The text matters more than its hits, so a failure here only leaves the chart out.
    const load = () => void readHits(link).then(setCounted, () => {});
    load();
    const timer = setTimeout(load, COUNTING_LAG_MS);
    return () => clearTimeout(timer);
  }, [link]);
  if (!counted) return null;

  const months = lastYear(counted);
  const most = Math.max(1, ...months.map(({hits}) => hits));
  const total = counted.reduce((sum, {hits}) => sum + hits, 0);
  return (
    <figure class="hit-chart">
      <figcaption>
        {total.toLocaleString()} {total === 1 ? 'hit' : 'hits'} in all
      </figcaption>
      <ol>
        {months.map(({month, name, hits}) => (
          <li aria-label={`${month}: ${hits}`} title={`${month}: ${hits.toLocaleString()}`}>
            {hits > 0 && <b>{hits.toLocaleString([], {notation: 'compact'})}</b>}
            <i style={{height: `${(hits / most) * 2.5}rem`}} />
            {name}
          </li>
        ))}
      </ol>
    </figure>
  );
}
