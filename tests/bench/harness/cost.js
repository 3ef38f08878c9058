// What a load costs its server in CPU time.

import {text} from 'node:stream/consumers';
import {setTimeout as sleep} from 'node:timers/promises';
import {PinnedProcess} from './process.js';

/** Runs a generator on its own core to its end, and gives its output. */
export async function generate(bench, command, env = {}) {
  const generator = new PinnedProcess(bench.loadCore, command, env);
  const output = await text(generator.stdout);
  await generator.stop();
  return `${output}\n${generator.log}`;
}

/** The first group of `pattern` in a program's output, as a number. */
export function numberIn(output, pattern) {
  const found = pattern.exec(output);
  if (!found) throw new Error(`Expected ${pattern} in:\n${output}`);
  return Number(found[1]);
}

/** Waits until the server has finished what it left for later, and gives its CPU time by then. */
async function cpuAtRest(server) {
  for (let before = -1; ; await sleep(200)) {
    const now = server.cpuSeconds();
    if (now - before < 0.025) return now;
    before = now;
  }
}

/**
 * @param {PinnedProcess} server
 * @param {() => Promise<number>} load Resolves with the number of operations that it had answered.
 * @param {() => Promise<unknown>} [finish] Has the server do work that it would put off for long.
 */
export async function measure(server, load, finish) {
  const before = await cpuAtRest(server);
  const start = performance.now();
  const operations = await load();
  const seconds = (performance.now() - start) / 1000;
  await finish?.();
  const used = (await cpuAtRest(server)) - before;
  return {operations, perCpuSecond: operations / used, perSecond: operations / seconds};
}
