// PostgreSQL, with a stored function for a booking.

import {fileURLToPath} from 'node:url';
import {measure} from '../harness/cost.js';
import {startPostgres} from '../harness/postgres.js';
import * as scene from './scene.js';

const SCHEMA = fileURLToPath(new URL('booking.sql', import.meta.url));
const CLIENT_COUNTS = [1, 4, 16, 64];
const SCRIPT = `\\set lot random(1, :lots)
\\set user random(1, ${scene.USERS})
\\set plate random(1, 1000000000000000)
select book(:lot, :user, :plate);`;

const best = (results) => results.reduce((a, b) => (b.perCpuSecond > a.perCpuSecond ? b : a));

export async function start(bench, lots) {
  const server = await startPostgres(bench);
  server.sql('-f', SCHEMA);
  server.sql('-c', `insert into lots select generate_series(1, ${lots.length}), ${scene.CAPACITY}`);
  server.sql('-c', 'analyze lots');

  async function trial(clients, seconds) {
    const load = () => server.load(SCRIPT, {clients, seconds, variables: {lots: lots.length}});
    return {...(await measure(server.process, load)), clients};
  }

  return {
    /** The best of a short trial at each client count, and a whole one at the best count. */
    async book(seconds) {
      const trials = [];
      for (const clients of CLIENT_COUNTS) trials.push(await trial(clients, 2));
      trials.push(await trial(best(trials).clients, seconds));
      const booked = trials.reduce((sum, {operations}) => sum + operations, 0);
      const held = Number(server.sql('-c', 'select sum(held) from lots'));
      if (held !== booked) throw new Error(`${booked} bookings hold ${held} spaces`);
      return best(trials);
    },

    stop: () => server.stop(),
  };
}
