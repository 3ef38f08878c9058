// `scripts/bench cluster`: failover, draining, replicated writes and viewers on three nodes.

import {resolve} from 'node:path';
import {enterOwnNetwork} from '../../e2e/support/network.js';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {table} from '../harness/markdown.js';
import {choose, positiveNumber, readOptions, someOf} from '../harness/options.js';
import {measureDrain} from './drain.js';
import {FAILOVERS, measureFailover, measureSaturation} from './failover.js';
import {measureCrowd, measureFanOut} from './viewers.js';
import {measureVideos, measureWrites} from './writes.js';

/** Each gives rows of `{measure, result, target?, isMet?}`. */
const PARTS = [
  ...FAILOVERS.map((fault) => ({name: fault.name, measure: (run) => measureFailover(run, fault)})),
  {name: 'saturation', measure: measureSaturation},
  {name: 'drain', measure: measureDrain},
  {name: 'writes-one', measure: (run) => measureWrites(run, 1)},
  {name: 'writes-many', measure: (run) => measureWrites(run, 1000)},
  {name: 'viewers', measure: measureFanOut},
  {name: 'crowd', measure: measureCrowd},
  {name: 'videos', measure: measureVideos},
];

function toCells({measure, result, target, isMet}) {
  const verdict = isMet === undefined ? '' : `: ${isMet ? 'met' : '**missed**'}`;
  return [measure, result, `${target ?? ''}${verdict}`];
}

async function main() {
  const options = readOptions('cluster', {
    part: someOf(PARTS),
    rounds: ['N', 'How often each fault is done', '2'],
    seconds: ['N', 'The length of a trial'],
    'no-peer': ['', 'Leave JetStream out'],
    set: ['KEY=VALUE', 'A further setting for Odeon'],
  });
  const parts = choose(PARTS, options.part);
  const obstacle = enterOwnNetwork();
  if (obstacle) throw new Error(obstacle);

  const run = {
    bench: setUpBench(resolve(options.programs)),
    rounds: positiveNumber(options.rounds),
    seconds: positiveNumber(options.seconds),
    withPeer: !options['no-peer'],
    args: (options.set ?? []).flatMap((setting) => ['--set', setting]),
  };
  const machine = describeMachine(run.bench);
  const rows = [];
  for (const {name, measure} of parts) {
    const failed = (error) => {
      console.error(`${name}: ${error.message}`);
      process.exitCode = 1;
      return [{measure: name, result: '**failed**'}];
    };
    rows.push(...(await measure(run).catch(failed)));
  }
  console.log(`${table(['Measure', 'Result', 'Target'], rows.map(toCells))}\n\n${machine}`);
}

main().then(
  () => process.exit(),
  (error) => {
    console.error(`bench: ${error.message}`);
    process.exit(1);
  },
);
