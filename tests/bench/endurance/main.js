// `scripts/bench endurance`: overload, a crowd that reconnects, and a soak with faults. It exits
// with 1 unless the node holds up.

import {resolve} from 'node:path';
import {enterOwnNetwork} from '../../e2e/support/network.js';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {table} from '../harness/markdown.js';
import {choose, positiveNumber, readOptions, someOf} from '../harness/options.js';
import {FLOODS, measureOverload, OVERLOAD_COLUMNS} from './overload.js';
import {measureReconnection} from './reconnection.js';
import {soak} from './soak.js';

async function overload(run) {
  const rows = [];
  for (const flood of run.floods) rows.push(await measureOverload(run, flood));
  const cells = rows.map(({cells}) => cells);
  return {text: table(OVERLOAD_COLUMNS, cells), holds: rows.every(({holds}) => holds)};
}

const reconnection = async (run) => ({text: await measureReconnection(run), holds: true});

const PARTS = [overload, reconnection, soak];

const options = readOptions('endurance', {
  part: someOf(PARTS),
  flood: someOf(FLOODS),
  minutes: ['N', 'The length of the soak', '30'],
});
const parts = choose(PARTS, options.part);
// The judge does not work under the root of a user namespace.
if (parts.includes(soak) && process.getuid() !== 0) throw new Error('The soak needs root');
const obstacle = parts.includes(soak) && enterOwnNetwork({keepsUser: true});
if (obstacle) throw new Error(obstacle);
const run = {
  bench: setUpBench(resolve(options.programs)),
  floods: choose(FLOODS, options.flood),
  minutes: positiveNumber(options.minutes),
};
let allHold = true;
for (const part of parts) {
  const {text, holds} = await part(run);
  console.log(`${text}\n${holds ? '' : `\nThe part \`${part.name}\` **failed**.\n`}`);
  allHold &&= holds;
}
console.log(describeMachine(run.bench));
process.exit(allHold ? 0 : 1);
