// Runs the generator against servers, and measures the CPU that each side takes.

import {cpus} from 'node:os';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {PinnedProcess} from './process.js';

/**
 * @typedef {{process: PinnedProcess, address: string}} Server
 * @typedef {{p50: number, p99: number, max: number}} Percentiles
 *
 * @typedef {object} Outcome
 * @property {'passed' | 'slow' | 'missing' | 'wrong'} verdict
 * @property {string} detail
 * @property {number} seconds
 * @property {number} posted
 * @property {number} acknowledged
 * @property {number} delivered
 * @property {Percentiles} deliveryMs
 * @property {Percentiles} replyMs
 * @property {{server: number, generator: number, other: number}} cpu In cores.
 */

/**
 * @param {import('./machine.js').Bench} bench
 * @param {Server[]} servers
 * @param {Record<string, string | number | boolean>} options Those of `odeon-load --help`.
 * @param {() => void} [onStart] Called when all clients are connected.
 * @param {string[]} [addresses] Those that clients connect to, if not all servers'.
 * @returns {Promise<Outcome>}
 */
export async function runLoad(
  bench,
  servers,
  options,
  onStart = () => {},
  addresses = servers.map(({address}) => address),
) {
  const generator = new PinnedProcess(bench.loadCore, [
    join(bench.programs, 'odeon-load'),
    ...addresses.map((address) => `--address=${address}`),
    ...Object.entries(options).map(([name, value]) => `--${name}=${value}`),
  ]);
  const sample = () => ({
    time: performance.now() / 1000,
    server: servers.reduce((total, server) => total + server.process.cpuSeconds(), 0),
    generator: generator.cpuSeconds(),
    machine: cpus().reduce((total, {times}) => total + times.user + times.nice + times.sys, 0),
  });

  let start = sample();
  let outcome;
  for await (const line of createInterface({input: generator.stdout})) {
    if (line === 'started') {
      start = sample();
      onStart();
      continue;
    }
    const end = sample();
    const share = (/** @type {keyof typeof end} */ key) =>
      (end[key] - start[key]) / (end.time - start.time);
    const cpu = {server: share('server'), generator: share('generator')};
    const other = Math.max(0, share('machine') / 1000 - cpu.server - cpu.generator);
    outcome = {...JSON.parse(line), cpu: {...cpu, other}};
  }
  await generator.stop();

  const dead = servers.find((server) => !server.process.alive)?.process;
  if (dead) throw new Error(`${dead.name} ended during a trial:\n${dead.log}`);
  if (!outcome) throw new Error(`The trial could not be run: ${generator.log}`);
  return outcome;
}
