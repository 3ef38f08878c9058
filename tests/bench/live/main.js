// `scripts/bench live`: Odeon's live comments against Bun, NATS and nchan.

import {resolve} from 'node:path';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {choose, positiveNumber, readOptions, someOf} from '../harness/options.js';
import {cautions, summaryTable, trialTable} from './report.js';
import {contenders} from './servers.js';
import {workloads} from './workloads.js';

async function main() {
  const options = readOptions('live', {
    workload: someOf(workloads),
    server: ['NAMES', 'Only these of: odeon, odeon-sse, bun, bun-batched, nats, nchan'],
    rate: ['N', 'One whole trial at N comments a second, in place of the search'],
    seconds: ['N', 'The length of a trial'],
    set: ['KEY=VALUE', 'A further setting for Odeon'],
  });
  const overrides = {rate: positiveNumber(options.rate), seconds: positiveNumber(options.seconds)};
  const bench = setUpBench(resolve(options.programs));
  const chosen = choose(contenders(bench, options.set ?? []), options.server);
  const versions = new Set(chosen.map((contender) => contender.version()));
  const machine = describeMachine(bench);
  console.error(`Servers run on core ${bench.serverCore}, the generator on ${bench.loadCore}`);

  /** @type {import('./report.js').Row[]} */
  const rows = [];
  for (const workload of choose(workloads, options.workload)) {
    /** @type {import('./workloads.js').Results} */
    const results = {};
    for (const contender of chosen.filter(({name}) => workload.servers.includes(name))) {
      const run = {bench, contender, workload: workload.name, ...overrides};
      results[contender.name] = await workload.measure(run);
    }
    if (Object.keys(results).length > 0) rows.push({workload, results});
  }

  const setting = `${machine}\n${[...versions].join(', ')}.`;
  const parts = [summaryTable, cautions, trialTable].map((part) => part(chosen, rows));
  console.log([...parts, setting].filter(Boolean).join('\n\n'));
}

main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exit(1);
});
