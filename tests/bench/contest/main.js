// `scripts/bench contest`: a board of 100,000 against Redis, and a burst of real submissions.

import {join, resolve} from 'node:path';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {figure, percent, table} from '../harness/markdown.js';
import {choose, positiveNumber, readOptions, someOf} from '../harness/options.js';
import {Board} from './board.js';
import {Burst} from './burst.js';
import {measureRedis} from './redis.js';
import * as scene from './scene.js';

const READS = {
  top: 'The top 100',
  deep: `Page ${scene.DEEP_PAGE}`,
  any: 'Any of the 1,000 pages',
  around: 'The 100 around any user',
};
const POLLS = {'The top 100': '', "One's own row, with cells": '?cells=true&limit=1&around=USER'};

const SCENE = `${figure(scene.CONTESTANTS)} contestants and ${figure(scene.VERDICTS)} verdicts,
fed to the contest's actor in process: ${scene.VERDICTS_PER_SECOND} a second during reads.`;

const megabytes = (bytes) => `${figure(bytes / 1e6)} MB`;
const cost = ({perCpuSecond}) => `${figure(perCpuSecond)} (${figure(1e6 / perCpuSecond)} µs)`;

async function reads({bench, board, seconds}) {
  const ours = await board.reads(seconds);
  const theirs = await measureRedis(bench, seconds);
  const rows = Object.entries(READS).map(([name, title]) => {
    const ratio = ours[name].perCpuSecond / theirs[name].perCpuSecond;
    return [title, cost(ours[name]), cost(theirs[name]), ratio.toFixed(2)];
  });
  return table(['For each second of server CPU', 'Odeon, over HTTP', 'Redis', 'Ratio'], rows);
}

async function polls({board, seconds}) {
  const rows = [];
  for (const [title, path] of Object.entries(POLLS)) {
    const {total, answered, times, bytes, generatorBusy} = await board.polls(path, 2 * seconds);
    const cells = times.map((time) => (time === null ? 'never' : `${figure(time)} ms`));
    rows.push([
      title,
      `${answered} of ${total}`,
      `${figure(bytes)} B`,
      ...cells,
      percent(generatorBusy),
    ]);
  }
  return table(
    [
      '20,000 polls a second',
      'Answered',
      'Body',
      'p99, first round',
      'p50 after',
      'p99 after',
      "Generator's core",
    ],
    rows,
  );
}

async function sighting({board}) {
  return `A verdict was on the board within ${figure(await board.slowestSighting())} ms.`;
}

async function restart({board}) {
  const {activeMs, bytes, exportMs} = await board.restart();
  const exports = Object.entries(exportMs).map(([file, ms]) => `${file} in ${figure(ms)} ms`);
  return (
    `After kill -9, a new process gave the same board ${figure(activeMs)} ms from its start. ` +
    `It held ${megabytes(bytes)} once every page had been read, and gave ${exports.join(' and ')}.`
  );
}

async function burst({bench, count}) {
  const run = await Burst.start(bench, join(bench.scratch, 'burst'));
  const queued = await run.submit(count);
  const judged = queued + (await run.drain(count));
  await run.stop();
  return (
    `${figure(count)} real Python submissions were all in the queue after ${figure(queued)} s, ` +
    `and all accepted after ${figure(judged)} s, by two workers on two cores.`
  );
}

const PARTS = [reads, polls, sighting, restart, burst];

async function main() {
  const options = readOptions('contest', {
    part: someOf(PARTS),
    seconds: ['N', 'The length of a trial. Polls go on for twice that, after a round', '5'],
    burst: ['N', 'Submissions in the burst', '10000'],
    data: [
      'DIR',
      'Keep the fed contest there, and use it again. It serves until the part "restart"',
    ],
  });
  const parts = choose(PARTS, options.part);
  const seconds = Math.ceil(positiveNumber(options.seconds));
  const count = Math.ceil(positiveNumber(options.burst));
  const bench = setUpBench(resolve(options.programs));

  const onBoard = parts.filter((part) => part !== burst);
  if (onBoard.length > 0) {
    const board = await Board.start(bench, options.data ?? join(bench.scratch, 'board'));
    await board.fill();
    console.log(SCENE);
    for (const part of onBoard) console.log(`\n${await part({bench, board, seconds})}`);
    await board.stop();
  }
  if (parts.includes(burst)) console.log(`\n${await burst({bench, count})}`);
  console.log(`\n${describeMachine(bench)}`);
}

main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exit(1);
});
