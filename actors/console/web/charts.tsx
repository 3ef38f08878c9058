// The last two minutes, with a line for each node.

import type {Load} from './api';
import {colourOf} from './colours';
import {HISTORY_MS, type Sample} from './use-watch';

interface Measure {
  title: string;
  of: (now: Load, before: Load, seconds: number) => number;
  /** The headline is the highest of the nodes' figures, and not their sum. */
  isHighest?: boolean;
}

type Counter = 'requests' | 'turns' | 'commits' | 'eventsSent';

const rateOf =
  (counter: Counter): Measure['of'] =>
  (now, before, seconds) =>
    (now[counter] - before[counter]) / seconds;

const MEASURES: Measure[] = [
  {title: 'Requests a second', of: rateOf('requests')},
  {
    title: 'Mean time to answer, ms',
    of: (now, before) =>
      (1000 * (now.requestSeconds - before.requestSeconds)) /
      Math.max(1, now.requests - before.requests),
    isHighest: true,
  },
  {title: 'Events sent a second', of: rateOf('eventsSent')},
  {title: 'Turns a second', of: rateOf('turns')},
  {title: 'Commits a second', of: rateOf('commits')},
  {title: 'Waiting in mailboxes', of: (now) => now.waiting},
];

interface Point {
  at: number;
  value: number;
}

/** It has no point for when the node was down, or has just restarted. */
function lineOf(node: string, samples: Sample[], measure: Measure): Point[] {
  const loadIn = ({loads}: Sample) => loads.find((load) => load.node === node);
  return samples.flatMap((sample, place) => {
    const earlier = samples[place - 1];
    const [now, before] = [loadIn(sample), earlier && loadIn(earlier)];
    if (!earlier || !now || !before) return [];
    const value = measure.of(now, before, (sample.at - earlier.at) / 1000);
    return value >= 0 ? [{at: sample.at, value}] : [];
  });
}

const short = (value: number) =>
  value.toLocaleString([], {notation: 'compact', maximumSignificantDigits: 3});

interface Props {
  nodes: string[];
  samples: Sample[];
}

function Chart({nodes, samples, measure}: Props & {measure: Measure}) {
  const end = samples.at(-1)?.at ?? 0;
  const span = Math.max(HISTORY_MS / 8, end - (samples[1]?.at ?? end));
  const lines = nodes.map((node) => lineOf(node, samples, measure));
  const latest = lines.map((line) => line.find(({at}) => at === end)?.value ?? 0);
  const headline = measure.isHighest ? Math.max(...latest) : latest.reduce((a, b) => a + b, 0);
  const peak = Math.max(0, ...lines.flat().map(({value}) => value));
  const place = ({at, value}: Point) =>
    `${100 + (100 * (at - end)) / span},${100 - (100 * value) / (peak || 1)}`;
  return (
    <figure class="panel chart">
      <figcaption>
        {measure.title}
        <b>{samples.length > 1 ? short(headline) : '–'}</b>
      </figcaption>
      <svg viewBox="0 -4 100 108" preserveAspectRatio="none" aria-hidden="true">
        {lines.map((line, node) => (
          <polyline style={colourOf(node)} points={line.map(place).join(' ')} />
        ))}
      </svg>
      <p class="hint">A node’s peak: {short(peak)}</p>
    </figure>
  );
}

export function Charts(props: Props) {
  return (
    <section aria-labelledby="load">
      <h2 id="load">
        Load <span class="hint">Up to the last two minutes, with a line for each node.</span>
      </h2>
      <div class="charts">
        {MEASURES.map((measure) => (
          <Chart key={measure.title} {...props} measure={measure} />
        ))}
      </div>
    </section>
  );
}
