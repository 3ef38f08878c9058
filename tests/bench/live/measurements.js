// The four kinds of measurement. Each trial is logged to standard error as it ends.

import {setTimeout as sleep} from 'node:timers/promises';
import {runLoad} from '../harness/load.js';
import {figure, percent} from '../harness/markdown.js';
import {findHighestRate} from '../harness/search.js';
import {withServer} from './servers.js';

/**
 * @typedef {import('../harness/load.js').Outcome} Outcome
 * @typedef {import('../harness/load.js').Server} Server
 * @typedef {{videos: number, viewers: number}} Audience `viewers` is for each video.
 *
 * @typedef {object} Run One workload on one server.
 * @property {import('../harness/machine.js').Bench} bench
 * @property {import('./servers.js').Contender} contender
 * @property {string} workload
 * @property {number} [rate] In place of the search, or of the workload's own.
 * @property {number} [seconds] In place of the usual length of a trial.
 *
 * @typedef {object} Result
 * @property {number} value What the target is about.
 * @property {string} text
 * @property {Outcome} [outcome] Of the trial that gave the value.
 * @property {boolean} [unusuallyLow] Under half of the expected rate.
 * @property {number} [restartSeconds]
 */

const WARM_UP_SECONDS = 0.5;
const TRIAL_SECONDS = 3;
const CONFIRMATION_SECONDS = 6;
const QUIET_RATE = 100;
const QUIET_SECONDS = 4;
const IDLE_SECONDS = 2;
const WRITES_IN_FLIGHT = 1024;
const LONGEST_FILL_SECONDS = 600;
const SPOT_CHECKS = 500;

/**
 * @param {Run} run
 * @param {Audience} audience
 * @param {number} expected Where the search starts.
 * @returns {Promise<Result>}
 */
export async function measureHighestRate(run, audience, expected) {
  const seconds = run.seconds ?? TRIAL_SECONDS;
  if (run.rate !== undefined) {
    const outcome = await openLoop(run, {...audience, rate: run.rate, seconds});
    return {value: NaN, text: `${outcome.verdict} at ${figure(run.rate)}/s`, outcome};
  }
  const lengths = {short: seconds, long: Math.max(seconds, CONFIRMATION_SECONDS)};
  const {rate, outcome} = await findHighestRate(expected, (rate, length) =>
    openLoop(run, {...audience, rate, seconds: lengths[length], 'cut-short': true}),
  );
  const text = rate > 0 ? `${figure(rate)}/s` : 'under 1/s';
  return {value: rate, text, outcome, unusuallyLow: rate < expected / 2};
}

/**
 * @param {Run} run
 * @param {Audience} audience
 * @returns {Promise<Result>}
 */
export async function measureLatency(run, audience) {
  const {rate = QUIET_RATE, seconds = QUIET_SECONDS} = run;
  const outcome = await openLoop(run, {...audience, rate, seconds});
  if (outcome.verdict !== 'passed') return {value: Infinity, text: outcome.verdict};
  const {p50, p99} = outcome.deliveryMs;
  return {value: p99, text: `${figure(p50)} / ${figure(p99)} ms`};
}

/**
 * @param {Run} run
 * @param {number} viewers
 * @returns {Promise<Result>}
 */
export function measureIdleMemory(run, viewers) {
  const seconds = run.seconds ?? IDLE_SECONDS;
  return withServer(run.bench, run.contender, async (server) => {
    const before = server.process.residentBytes();
    let after = Promise.resolve(NaN);
    const outcome = await trial(run, server, {viewers, seconds: seconds + 0.5}, () => {
      after = sleep(seconds * 1000).then(() => server.process.residentBytes());
    });
    const bytes = ((await after) - before) / viewers;
    if (outcome.verdict !== 'passed') return {value: Infinity, text: outcome.verdict};
    return {value: bytes, text: `${figure(bytes / 1000)} KB`};
  });
}

/**
 * Posts one comment to each video, kills the server, and starts it again on the same data.
 * @param {Run} run
 * @param {number} videos
 * @returns {Promise<Result>}
 */
export function measureManyVideos(run, videos) {
  return withServer(run.bench, run.contender, async (server, folder) => {
    const outcome = await trial(run, server, {
      videos,
      posts: videos,
      'in-flight': WRITES_IN_FLIGHT,
      seconds: LONGEST_FILL_SECONDS,
    });
    if (outcome.verdict !== 'passed' || outcome.acknowledged < videos) {
      return {value: Infinity, text: `stopped after ${figure(outcome.acknowledged)}`};
    }
    const peak = server.process.residentBytes('VmHWM');
    await server.process.stop();

    const start = performance.now();
    const restarted = await run.contender.start(folder);
    const restartSeconds = (performance.now() - start) / 1000;
    await checkComments(restarted, videos).finally(() => restarted.process.stop());

    const text =
      `${figure(peak / 1e6)} MB, ${figure(restartSeconds)} s ` +
      `(filled at ${figure(videos / outcome.seconds)}/s)`;
    return {value: peak, restartSeconds, text};
  });
}

/**
 * Reads videos from all over the range, and the last ones acknowledged, which are most at risk.
 * @param {Server} server
 * @param {number} videos
 */
async function checkComments(server, videos) {
  for (let i = 0; i < SPOT_CHECKS; i++) {
    for (const video of [1 + Math.floor((i * videos) / SPOT_CHECKS), videos - i]) {
      const text = await (await fetch(`http://${server.address}/comments/v${video}`)).text();
      const {items} = JSON.parse(text);
      const intact = items?.[0]?.videoId === `v${video}` && /^Comment 0*1$/.test(items[0].message);
      if (!intact || items.length !== 1) throw new Error(`After restart, v${video} has ${text}`);
    }
  }
}

/**
 * An open loop on a new server.
 * @param {Run} run
 * @param {Parameters<typeof runLoad>[2]} options
 */
function openLoop(run, options) {
  return withServer(run.bench, run.contender, (server) =>
    trial(run, server, {...options, 'warm-up': WARM_UP_SECONDS}),
  );
}

/**
 * @param {Run} run
 * @param {Server} server
 * @param {Parameters<typeof runLoad>[2]} options
 * @param {() => void} [onStart]
 */
async function trial({bench, contender, workload}, server, options, onStart) {
  const identity = {protocol: contender.name, ...(contender.token && {token: contender.token()})};
  const outcome = await runLoad(bench, [server], {...identity, ...options}, onStart);

  const {verdict, detail, seconds, cpu} = outcome;
  const {p50, p99} = outcome.delivered > 0 ? outcome.deliveryMs : outcome.replyMs;
  console.error(
    `${workload} ${contender.name}` +
      (options.rate ? ` at ${figure(Number(options.rate))}/s` : '') +
      `: ${verdict} in ${seconds.toFixed(1)} s` +
      (outcome.posted > 0 ? `, p50 ${figure(p50)} ms, p99 ${figure(p99)} ms` : '') +
      `; CPU: server ${percent(cpu.server)}, generator ${percent(cpu.generator)}` +
      `, other ${percent(cpu.other)}${detail && ` (${detail})`}`,
  );
  // A peer may drop events under overload. Odeon promises to disconnect instead, at any rate.
  if (verdict === 'wrong' && !contender.isPeer) throw new Error(`Odeon is wrong: ${detail}`);
  return outcome;
}
