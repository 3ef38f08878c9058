// `scripts/bench paste`: Odeon's pastebin against nginx and PostgreSQL.

import {mkdirSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {measure} from '../harness/cost.js';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {figure, table} from '../harness/markdown.js';
import {startOdeon} from '../harness/odeon.js';
import {choose, positiveNumber, readOptions, someOf} from '../harness/options.js';
import {Collection, readCorpus} from './collection.js';
import {workloads} from './workloads.js';

const PASTE_BYTES = 1024;

function report(rows) {
  const rate = ({perCpuSecond, perSecond}) => `${figure(perCpuSecond)} (${figure(perSecond)}/s)`;
  return table(
    ['For each CPU second', 'Odeon', 'Against', 'Its rate', 'Ratio'],
    rows.map(([what, ours, peer, theirs]) => {
      const ratio = (ours.perCpuSecond / theirs.perCpuSecond).toFixed(2);
      return [what, rate(ours), peer, rate(theirs), ratio];
    }),
  );
}

async function main() {
  const options = readOptions('paste', {
    workload: someOf(workloads),
    pastes: [
      'N',
      'How many are stored. A million take 4 GB of disk and 5 GB in /dev/shm',
      '1000000',
    ],
    seconds: ['N', "The length of a trial. Odeon's creates run three times as long", '10'],
    keep: ['DIR', 'Keep the stored pastes there, and use them again in the next run'],
    set: ['KEY=VALUE', 'A further setting for Odeon'],
  });
  const chosen = choose(workloads, options.workload);
  const [count, seconds] = [options.pastes, options.seconds].map(positiveNumber).map(Math.ceil);

  const bench = setUpBench(resolve(options.programs));
  const folder = resolve(options.keep ?? bench.scratch);
  mkdirSync(folder, {recursive: true});
  const corpusFile = join(folder, 'corpus');
  const pastes = new Collection(join(folder, 'links'), readCorpus(corpusFile), count, PASTE_BYTES);
  const start = (data) => startOdeon(bench, data, ['services=paste', ...(options.set ?? [])]);
  const odeon = await start(join(folder, 'data'));
  console.error(`Storing ${figure(count)} pastes`);
  if (!pastes.isStored) {
    const {perCpuSecond} = await measure(odeon.process, () => pastes.store(odeon.address));
    console.log(`From empty, Odeon stored ${figure(perCpuSecond)} pastes for each CPU second.\n`);
  }

  const rows = [];
  for (const workload of chosen) {
    console.error(`Measuring: ${workload.name}`);
    rows.push(...(await workload({bench, folder, corpusFile, pastes, seconds, start, odeon})));
  }
  const peak = odeon.process.residentBytes('VmHWM') / 2 ** 20;
  await odeon.process.stop();
  console.log(`${report(rows)}\n\nOdeon's peak memory was ${figure(peak)} MiB.`);
  console.log(describeMachine(bench));
}

main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exit(1);
});
