// Three nodes with all services under load, and a fault each minute. Each minute ends with a check
// of all that was acknowledged in it.

import {readdirSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {FURTHER_NETWORK_FAULTS, NETWORK_FAULTS} from '../../e2e/cluster/faults/faults.js';
import {FURTHER_PROCESS_FAULTS, PROCESS_FAULTS} from '../../e2e/cluster/faults/faults.js';
import {underLoad} from '../../e2e/cluster/faults/trial.js';
import {startCluster} from '../../e2e/support/cluster.js';
import {scrape} from '../../e2e/support/metrics.js';
import {seededRandom} from '../../e2e/support/random.js';
import {figure, table} from '../harness/markdown.js';
import {Usage} from '../harness/process.js';
import {Customers} from './customers.js';

const LOAD_MS = 50_000;
const ROUND_MS = 60_000;
const COMMENT_TICK_MS = 30;
const PERIODS = 6;
// How much more the last third of the time may need than the third before it.
const MOST_GROWTH = 1.15;

// The budgets are small, so that memory meets them within the time.
const SETTINGS = {
  services: 'live,judge,parking,paste',
  'parking.hold_seconds': 3,
  'parking.bookings_per_user': 1000,
  'memory.cache': '16MiB',
  'memory.entities': '16MiB',
};

// The first node's process is never ended, so that it has the whole time to leak. So faults that
// may end it are left out, and so is the loss of a disk with its pending writes.
const FAULTS = Object.entries({
  ...PROCESS_FAULTS,
  ...NETWORK_FAULTS,
  ...FURTHER_PROCESS_FAULTS,
  ...FURTHER_NETWORK_FAULTS,
}).filter(([name]) => !/restart|every node|of another|wiped|sending copies/.test(name));

const GAUGES = {
  Memory: {unit: ' MiB', read: ({pid}) => new Usage(pid).residentBytes() / 2 ** 20},
  Descriptors: {unit: '', read: ({pid}) => readdirSync(`/proc/${pid}/fd`).length},
  'Entries in its logs': {unit: '', read: async (node) => (await scrape(node)).odeon_log_entries},
};

async function runRound(cluster, random, round, [name, inflict]) {
  const began = performance.now();
  const victim = random.pick(cluster.nodes.slice(1));
  const customers = await Customers.start(cluster, random, round);
  const meanwhile = async (load) => {
    await sleep(random.below(LOAD_MS / 3));
    await inflict({cluster, load, victim, random});
    await sleep(began + LOAD_MS - performance.now());
    await customers.stop();
  };
  const {comments} = await underLoad(cluster, random, meanwhile, COMMENT_TICK_MS);
  await customers.check();
  const {bookings, pastes, submissions} = customers;
  const counts = Object.entries({comments, bookings, pastes, submissions});
  const gauges = await Promise.all(Object.values(GAUGES).map(({read}) => read(cluster.nodes[0])));
  console.error(`Minute ${round}, ${name} (${victim.name}): ${gauges.map(figure).join('; ')}`);
  return {gauges, counts: counts.map(([what, {length}]) => [what, length])};
}

function report(rounds) {
  const size = Math.ceil(rounds.length / PERIODS);
  const starts = rounds.map((_, at) => at).filter((at) => at % size === 0);
  const most = (gauge, from, to) => Math.max(...rounds.slice(from, to).map((r) => r.gauges[gauge]));
  const rows = Object.entries(GAUGES).map(([name, {unit}], gauge) => [
    name,
    ...starts.map((at) => `${figure(most(gauge, at, at + size))}${unit}`),
  ]);
  const third = Math.ceil(rounds.length / 3);
  const isLevel = (_, gauge) =>
    most(gauge, -third) <= MOST_GROWTH * most(gauge, -2 * third, -third);
  const total = ([what], at) =>
    `${figure(rounds.reduce((sum, {counts}) => sum + counts[at][1], 0))} ${what}`;
  const header = starts.map((at) => `${Math.min(at + size, rounds.length)}`);
  return {
    text:
      `The invariants held over ${rounds[0].counts.map(total).join(', ')}.\n\n` +
      table(['The most on the first node, up to minute', ...header], rows),
    holds: rows.every(isLevel),
  };
}

export async function soak({bench, minutes}) {
  const random = seededRandom({diagnostic: console.error});
  const cluster = await startCluster({
    network: true,
    folder: bench.scratch,
    program: join(bench.programs, 'odeon'),
    launcher: ['taskset', '--cpu-list', `${bench.serverCore},${bench.loadCore}`],
    set: SETTINGS,
  });
  const rounds = [];
  try {
    for (const began = performance.now(); rounds.length < minutes;) {
      const fault = FAULTS[rounds.length % FAULTS.length];
      rounds.push(await runRound(cluster, random, rounds.length + 1, fault));
      await sleep(began + rounds.length * ROUND_MS - performance.now());
    }
  } catch (error) {
    console.error(cluster.keepLogs());
    await cluster.kill();
    throw error;
  } finally {
    await cluster.stop();
  }
  return report(rounds);
}
