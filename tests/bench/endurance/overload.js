// Offers a node five times what it can take, while a bystander posts to videos of their own.

import assert from 'node:assert/strict';
import {mkdtempSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {startNode} from '../../e2e/support/node.js';
import {connectAs} from '../../e2e/support/socket.js';
import {figure, percent} from '../harness/markdown.js';
import {Usage} from '../harness/process.js';
import {Flood} from './flood.js';

const SERVICES = {services: 'live,paste'};
const TIMES_OVER = 5;
// Between them these may have four times as many requests waiting as a node takes.
const FLOODING_CONNECTIONS = 256;
const PEAK_CONNECTIONS = 4;
const MORE_THAN_ANY_PEAK = 1_000_000;
const [WARM_UP_MS, TRIAL_MS] = [1000, 6000];
const PROBE_PAUSE_MS = 10;
const RECOVERED_MS = 20;
// The three budgets that the settings have, and RocksDB's memtables.
const MEMORY_BUDGET = (3 * 256 + 128) * 2 ** 20;

const comment = (video) => ({method: 'POST', path: `/comments/${video}`, body: {message: 'Hello'}});
const paste = () => ({method: 'POST', path: '/p', body: 'x'.repeat(1000)});

export const FLOODS = [
  {name: 'hot', title: 'Comments on one video', request: () => comment('hot'), sparesOthers: true},
  {name: 'spread', title: 'Comments on 2,000 videos', request: (at) => comment(`v${at % 2000}`)},
  {name: 'pastes', title: 'Pastes of 1 KB', request: paste},
];

export function startPinned(bench, set) {
  return startNode({
    program: join(bench.programs, 'odeon'),
    launcher: ['taskset', '--cpu-list', `${bench.serverCore}`],
    data: mkdtempSync(join(bench.scratch, 'data-')),
    set,
  });
}

/** Gives the accepted requests a second, while `during` runs. */
async function rateOf(flood, offered, during) {
  flood.start(offered);
  await sleep(WARM_UP_MS);
  const [before, began] = [flood.accepted, performance.now()];
  await during();
  const rate = ((flood.accepted - before) * 1000) / (performance.now() - began);
  flood.stop();
  return rate;
}

async function probe(bystander) {
  const began = performance.now();
  const {status} = await bystander.ask(comment(`calm-${Math.floor(Math.random() * 100)}`));
  return {isAccepted: status === 201, ms: performance.now() - began};
}

async function timeToRecover(bystander) {
  const began = performance.now();
  for (;;) {
    const {isAccepted, ms} = await probe(bystander);
    if (isAccepted && ms < RECOVERED_MS) return performance.now() - began;
  }
}

// On a node of its own, as a store that has more in it is slower.
async function measurePeak(bench, request) {
  const node = await startPinned(bench, SERVICES);
  const few = await Flood.open(node, PEAK_CONNECTIONS, request);
  return rateOf(few, MORE_THAN_ANY_PEAK, () => sleep(TRIAL_MS)).finally(() => node.stop());
}

export async function measureOverload({bench}, {title, request, sparesOthers}) {
  const peak = await measurePeak(bench, request);
  const node = await startPinned(bench, SERVICES);
  const bystander = await connectAs(node, 'bystander');
  const flood = await Flood.open(node, FLOODING_CONNECTIONS, request);
  const probes = [];
  const kept = await rateOf(flood, TIMES_OVER * peak, async () => {
    const end = performance.now() + TRIAL_MS;
    for (; performance.now() < end; await sleep(PROBE_PAUSE_MS))
      probes.push(await probe(bystander));
  });
  const recoveryMs = await timeToRecover(bystander);
  const memory = new Usage(node.pid).residentBytes('VmHWM');
  await node.stop();

  const {503: refused = 0} = flood.statuses;
  assert.match(Object.keys(flood.statuses).join(), /^201(,503)?$/);
  const slowest = Math.max(...probes.map(({ms}) => ms));
  const served = probes.filter(({isAccepted}) => isAccepted).length / probes.length;
  const isSpared = !sparesOthers || (served === 1 && slowest < 1000);
  return {
    cells: [
      ...[title, `${figure(peak)}/s`, percent(kept / peak)],
      percent(refused / (refused + flood.accepted)),
      `${figure(memory / 2 ** 20)} MiB`,
      `${percent(served)}, ${figure(slowest)} ms`,
      `${figure(recoveryMs)} ms`,
    ],
    holds: kept >= 0.8 * peak && memory < MEMORY_BUDGET && recoveryMs < 2000 && isSpared,
  };
}

export const OVERLOAD_COLUMNS = [
  ...['Flood', 'Peak', 'Kept', 'Answers that were 503', 'Peak memory'],
  ...['A bystander: served, slowest', 'Recovery'],
];
