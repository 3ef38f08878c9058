// `scripts/bench parking`: Odeon's bookings and map against PostgreSQL and Redis.

import {resolve} from 'node:path';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {figure, table} from '../harness/markdown.js';
import {choose, positiveNumber, readOptions, someOf} from '../harness/options.js';
import {makeBoxes, makeLots} from './scene.js';
import * as odeon from './odeon.js';
import * as postgres from './postgres.js';
import * as redis from './redis.js';

const SERVERS = [
  {name: 'odeon', ...odeon},
  {name: 'postgres', ...postgres},
  {name: 'redis', ...redis},
];
const book = (server, _lots, seconds) => server.book(seconds);
const WORKLOADS = [
  {name: 'hot', title: 'Bookings on one lot', lots: 1, run: book},
  {name: 'spread', title: 'Bookings over 10,000 lots', lots: 10_000, run: book},
  {
    name: 'map',
    title: '50 of 100,000 lots in a rectangle',
    lots: 100_000,
    run: (server, lots, seconds) => server.search(makeBoxes(lots), seconds),
    without: 'postgres',
  },
];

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
  const options = readOptions('parking', {
    workload: someOf(WORKLOADS),
    server: someOf(SERVERS),
    seconds: ['N', 'The length of a trial', '10'],
  });
  const seconds = Math.ceil(positiveNumber(options.seconds));
  const bench = setUpBench(resolve(options.programs));

  const rows = [];
  for (const workload of choose(WORKLOADS, options.workload)) {
    const lots = makeLots(workload.lots);
    const results = {};
    for (const {name, start} of choose(SERVERS, options.server)) {
      if (name === workload.without) continue;
      const server = await start(bench, lots);
      results[name] = await workload.run(server, lots, seconds).finally(() => server.stop());
      console.error(`${workload.title}, ${name}: ${figure(results[name].perSecond)} a second`);
    }
    const cells = SERVERS.map(({name}) => cell(results[name], results.odeon));
    rows.push([workload.title, ...cells]);
  }
  console.log(table(['For each second of server CPU', 'Odeon', 'PostgreSQL', 'Redis'], rows));
  console.log(`\n${describeMachine(bench)}`);
}

main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exit(1);
});
