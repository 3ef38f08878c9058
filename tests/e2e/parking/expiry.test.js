import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectStatus} from '../support/expect.js';
import {testServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {allPages, newLot, PARKING} from '../support/parking.js';
import {connectAs} from '../support/socket.js';
import {eventually} from '../support/wait.js';

const IS_LONG = Boolean(process.env.ODEON_LONG);
const HOLDS = IS_LONG ? 100_000 : 4000;
const HOLD_SECONDS = IS_LONG ? 25 : 3;
const DRIVERS = 10;
const BATCH = 100;

describe('holds that came due while the server was down', () => {
  for (const lotCount of IS_LONG ? [1, 1000] : [4]) {
    it(`expire once, ${HOLDS} in ${lotCount} lots, while requests are served`, async (t) => {
      const set = {'parking.hold_seconds': HOLD_SECONDS, 'parking.bookings_per_user': HOLDS};
      const server = await testServer(t, {set: {...PARKING, ...set}});
      const lots = [];
      while (lots.length < lotCount) lots.push(await newLot(server, {capacity: HOLDS}));
      let lastExpiry = 0;
      async function bookAs(driver) {
        const socket = await connectAs(server, `driver-${driver}`);
        for (let first = driver * BATCH; first < HOLDS; first += DRIVERS * BATCH) {
          const book = (_, at) => lots[(first + at) % lotCount].book(socket, `A${first + at}`);
          const batch = await Promise.all(Array.from({length: BATCH}, book));
          lastExpiry = Math.max(lastExpiry, ...batch.map(({expiresAt}) => Date.parse(expiresAt)));
        }
      }
      await Promise.all(Array.from({length: DRIVERS}, (_, driver) => bookAs(driver)));
      await server.kill();
      await eventually('the last hold to come due', () => Date.now() > lastExpiry);
      await server.restart();

      const start = performance.now();
      let longestWait = 0;
      for (const lot of lots) {
        await eventually('the holds to end', async () => {
          const asked = performance.now();
          const {held} = await lot.counts();
          longestWait = Math.max(longestWait, performance.now() - asked);
          return held === 0;
        });
      }
      const took = Math.round(performance.now() - start);
      t.diagnostic(`They took ${took} ms; the slowest request, ${Math.round(longestWait)} ms`);

      for (let driver = 0; driver < DRIVERS; driver++) {
        const client = signedIn(server, `driver-${driver}`);
        await eventually('the notifications', async () => {
          const {items} = expectStatus(await client.get('/notifications?pageSize=1'), 200);
          return items[0]?.seq >= HOLDS / DRIVERS;
        });
        const told = await allPages(client, '/notifications?pageSize=1000');
        assert.equal(told.length, HOLDS / DRIVERS);
        assert.equal(new Set(told.map(({data}) => data.id)).size, told.length);
        assert.ok(told.every(({type}) => type === 'booking_expired'));
      }
    });
  }
});
