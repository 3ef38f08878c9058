// What is measured, on which servers, and what Odeon must reach.

import {
  measureHighestRate,
  measureIdleMemory,
  measureLatency,
  measureManyVideos,
} from './measurements.js';

/**
 * @typedef {import('./measurements.js').Result} Result
 * @typedef {Record<string, Result>} Results By server.
 *
 * @typedef {object} Target
 * @property {string} text
 * @property {(results: Results) => boolean} isMet Asked only if all the servers were measured.
 *
 * @typedef {object} Workload
 * @property {string} name As in `--workload`.
 * @property {string} title
 * @property {string[]} servers
 * @property {(run: import('./measurements.js').Run) => Promise<Result>} measure
 * @property {boolean} [isRate]
 * @property {Target[]} targets
 */

const PEERS = ['bun', 'nats', 'nchan'];

/** @param {Results} results NaN unless Odeon and a peer were measured. */
export function ratioToBestPeer(results) {
  const rates = PEERS.filter((peer) => peer in results).map((peer) => results[peer].value);
  return rates.length > 0 ? results.odeon?.value / Math.max(...rates) : NaN;
}

/**
 * @param {import('./measurements.js').Audience} audience
 * @param {Record<string, number>} expected Each server's usual rate, where its search starts.
 * @returns {Pick<Workload, 'servers' | 'measure' | 'isRate'>}
 */
function highestRate(audience, expected) {
  return {
    servers: Object.keys(expected),
    measure: (run) => measureHighestRate(run, audience, expected[run.contender.name]),
    isRate: true,
  };
}

/** @type {Workload[]} */
export const workloads = [
  {
    name: '1x1000',
    title: 'One video, 1,000 viewers',
    ...highestRate(
      {videos: 1, viewers: 1000},
      {
        odeon: 18_000,
        'odeon-sse': 17_000,
        bun: 3600,
        'bun-batched': 24_000,
        nats: 2100,
        nchan: 140,
      },
    ),
    targets: [
      {text: '4 times the best peer', isMet: (results) => ratioToBestPeer(results) >= 4},
      {
        text: 'SSE within 20% of WebSocket',
        isMet: (results) => results['odeon-sse'].value >= 0.8 * results.odeon.value,
      },
    ],
  },
  {
    name: '1x10000',
    title: 'One video, 10,000 viewers',
    ...highestRate(
      {videos: 1, viewers: 10_000},
      {odeon: 1300, bun: 230, 'bun-batched': 200, nats: 5, nchan: 11},
    ),
    targets: [{text: '5 times the best peer', isMet: (results) => ratioToBestPeer(results) >= 5}],
  },
  {
    name: '2000x5',
    title: '2,000 videos of 5 viewers',
    ...highestRate(
      {videos: 2000, viewers: 5},
      {odeon: 22_000, bun: 40_000, 'bun-batched': 73_000, nats: 12_000, nchan: 15_000},
    ),
    targets: [
      {text: 'Half of Bun', isMet: ({odeon, bun}) => odeon.value >= bun.value / 2},
      {
        text: 'Above NATS and nchan',
        isMet: ({odeon, nats, nchan}) => odeon.value > Math.max(nats.value, nchan.value),
      },
    ],
  },
  {
    name: 'quiet',
    title: 'A quiet video, 5 viewers: p50 / p99',
    servers: ['odeon', 'odeon-sse', ...PEERS],
    measure: (run) => measureLatency(run, {videos: 1, viewers: 5}),
    targets: [{text: 'p99 under 5 ms', isMet: ({odeon}) => odeon.value < 5}],
  },
  {
    name: 'idle',
    title: 'An idle connection',
    servers: ['odeon', 'odeon-sse', ...PEERS],
    measure: (run) => measureIdleMemory(run, 10_000),
    targets: [{text: 'At most 5 KB', isMet: ({odeon}) => odeon.value <= 5000}],
  },
  {
    name: 'million',
    title: '1,000,000 videos: peak memory, restart',
    servers: ['odeon'],
    measure: (run) => measureManyVideos(run, 1_000_000),
    targets: [
      {text: 'Under 2 GB', isMet: ({odeon}) => odeon.value < 2e9},
      {text: 'Ready in under 5 s', isMet: ({odeon}) => Number(odeon.restartSeconds) < 5},
    ],
  },
];
