// Lots, drivers and gates, as the tests of parking use them.
import {expectStatus} from './expect.js';
import {signedIn} from './http.js';

export const PARKING = {services: 'parking'};

let made = 0;

/** Sets up a new lot, and gives its `id`, `path`, `admin` and `gate`, and some short ways. */
export async function newLot(server, plan = {}) {
  const id = plan.id ?? `lot-${++made}`;
  const path = `/lots/${id}`;
  const admin = signedIn(server, 'admin', 'admin');
  const gate = signedIn(server, 'barrier', `gate:${id}`);
  const setUp = async (changes) => {
    const body = {name: 'Test', lat: 55.75, lon: 37.62, capacity: 5, ...plan, ...changes};
    return expectStatus(await admin.put(path, body), 200);
  };
  await setUp();
  return {
    id,
    path,
    admin,
    gate,
    setUp,
    book: async (driver, plate) =>
      expectStatus(await driver.post(`${path}/bookings`, {plate}), 201),
    report: async (type, plate, more) =>
      expectStatus(
        await gate.post(`${path}/events`, {id: `e${++made}`, type, plate, ...more}),
        200,
      ),
    log: () => allPages(gate, `${path}/events?sort=asc&pageSize=1000`),
    async counts() {
      const {held, occupied, free} = expectStatus(await admin.get(path), 200);
      return {held, occupied, free};
    },
  };
}

/** The items of every page of `path`, which must have a query. */
export async function allPages(client, path) {
  const all = [];
  for (let cursor = ''; cursor !== null;) {
    const page = expectStatus(
      await client.get(`${path}&cursor=${encodeURIComponent(cursor)}`),
      200,
    );
    all.push(...page.items);
    cursor = page.nextCursor;
  }
  return all;
}
