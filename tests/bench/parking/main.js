// `scripts/bench parking`: Odeon's bookings and map against PostgreSQL and Redis.

import {resolve} from 'node:path';
import {parseArgs} from 'node:util';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {figure, table} from '../harness/markdown.js';
import {makeBoxes, makeLots} from './scene.js';
import * as odeon from './odeon.js';
import * as postgres from './postgres.js';
import * as redis from './redis.js';

const SERVERS = {odeon, postgres, redis};
const book = (server, _lots, seconds) => server.book(seconds);
const WORKLOADS = {
  hot: {title: 'Bookings on one lot', lots: 1, run: book},
  spread: {title: 'Bookings over 10,000 lots', lots: 10_000, run: book},
  map: {
    title: '50 of 100,000 lots in a rectangle',
    lots: 100_000,
    run: (server, lots, seconds) => server.search(makeBoxes(lots), seconds),
    without: 'postgres',
  },
};

const USAGE = `Usage: scripts/bench parking [OPTION]...

  --workload NAMES  Only these of: ${Object.keys(WORKLOADS).join(', ')}
  --server NAMES    Only these of: ${Object.keys(SERVERS).join(', ')}
  --seconds N       The length of a trial (10)
  --no-build        Install and build nothing
  --programs DIR    Where odeon is, and where its data goes (build)`;

function chosen(all, names = Object.keys(all).join(',')) {
  return names.split(',').map((name) => {
    if (!(name in all)) throw new Error(`"${name}" is not one of ${Object.keys(all).join(', ')}`);
    return [name, all[name]];
  });
}

function cell(result, ours) {
  if (!result) return '';
  const clients = result.clients ? `, ${result.clients} clients` : '';
  const ratio = ours && ours !== result ? ours.perCpuSecond / result.perCpuSecond : undefined;
  return (
    `${figure(result.perCpuSecond)} (${figure(1e6 / result.perCpuSecond)} µs${clients})` +
    (ratio ? `; Odeon does ${ratio.toFixed(2)} times that` : '')
  );
}

async function main() {
  const text = {type: 'string'};
  const flag = {type: 'boolean'};
  const {values: options} = parseArgs({
    options: {
      workload: text,
      server: text,
      seconds: text,
      programs: text,
      'no-build': flag,
      help: flag,
    },
  });
  if (options.help) return console.log(USAGE);
  const seconds = Number(options.seconds ?? 10);
  if (!Number.isInteger(seconds) || seconds < 1) throw new Error('--seconds takes a whole number');
  const bench = setUpBench(resolve(options.programs ?? 'build'));

  const rows = [];
  for (const [, workload] of chosen(WORKLOADS, options.workload)) {
    const lots = makeLots(workload.lots);
    const results = {};
    for (const [name, {start}] of chosen(SERVERS, options.server)) {
      if (name === workload.without) continue;
      const server = await start(bench, lots);
      results[name] = await workload.run(server, lots, seconds).finally(() => server.stop());
      console.error(`${workload.title}, ${name}: ${figure(results[name].perSecond)} a second`);
    }
    const cells = Object.keys(SERVERS).map((name) => cell(results[name], results.odeon));
    rows.push([workload.title, ...cells]);
  }
  console.log(table(['For each second of server CPU', 'Odeon', 'PostgreSQL', 'Redis'], rows));
  console.log(`\n${describeMachine(bench)}`);
}

main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exit(1);
});
