import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testCluster} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {enterOwnNetwork} from '../support/network.js';
import {newLot, PARKING} from '../support/parking.js';
import {eventually} from '../support/wait.js';

const skip = enterOwnNetwork();

/**
 * 1,000 clients book, each through any node and again under the same key until it has a final
 * answer. `strike` comes as soon as the first has its space.
 */
async function race(cluster, lot, strike) {
  let struck;
  let retries = 0;
  async function book(racer) {
    let attempt = 0;
    return eventually(`an answer for racer ${racer}`, async () => {
      const nodes = attempt === 0 ? cluster.nodes : cluster.healthy;
      retries += attempt > 0 ? 1 : 0;
      const client = signedIn(nodes[(racer + attempt++) % nodes.length], `racer-${racer}`);
      const reply = await client
        .post(`${lot.path}/bookings`, {plate: `R${racer}`}, {key: 'race'})
        .catch(() => undefined);
      if (reply?.status === 201) struck ??= strike() ?? true;
      return reply?.status < 500 && reply;
    });
  }
  // They come in waves, or the spaces would be gone before anything could go wrong.
  const racing = [];
  for (const wave of [4, 996]) {
    racing.push(...Array.from({length: wave}, (_, at) => book(racing.length + at)));
    await Promise.race(racing);
  }
  const replies = await Promise.all(racing);
  await struck;
  assert.ok(retries > 0, 'the fault disturbed no one');
  return replies;
}

async function expectTenWinners(lot, replies) {
  const won = replies.filter(({status}) => status === 201).map(({body}) => body.id);
  for (const reply of replies) if (reply.status !== 201) expectProblem(reply, 409, 'lot_full');
  assert.equal(won.length, 10);
  assert.deepEqual(await lot.counts(), {held: 10, occupied: 0, free: 0});
  const booked = (await lot.log()).filter(({type}) => type === 'booked');
  assert.deepEqual(booked.map(({bookingId}) => bookingId).sort(), won.sort());
}

describe('a lot in a cluster', () => {
  it('gives 1,000 clients exactly 10 spaces while its primary is killed', async (t) => {
    const cluster = await testCluster(t, {set: PARKING});
    const [primary] = cluster.nodes;
    const lot = await newLot(cluster, {id: await cluster.idOwnedBy(primary, 'lot'), capacity: 10});
    const replies = await race(cluster, lot, () => primary.kill());
    await primary.restart();
    await cluster.settled();
    await expectTenWinners(lot, replies);
  });

  it(
    'does so while its primary is cut off, which keeps events and refuses to guess',
    {skip},
    async (t) => {
      const cluster = await testCluster(t, {set: PARKING, network: true});
      const [primary] = cluster.nodes;
      const lot = await newLot(cluster, {
        id: await cluster.idOwnedBy(primary, 'lot'),
        capacity: 10,
      });
      const find = () => anonymous(primary).get('/lots?lat=55&lon=37');
      await eventually('the map', async () => (await find()).body.items.length === 1);
      const replies = await race(cluster, lot, () => cluster.cutOff(primary));

      const gate = signedIn(primary, 'barrier', 'gate');
      const [question, fact, map] = await Promise.all([
        gate.post(`${lot.path}/entry-requests`, {plate: 'B2'}),
        gate.post(`${lot.path}/events`, {id: 'kept', type: 'car_in', plate: 'B2'}),
        find(),
      ]);
      expectProblem(question, 503, 'unavailable');
      expectStatus(fact, 202);
      assert.equal(expectStatus(map, 200).stale, true);
      await expectTenWinners(lot, replies);

      cluster.heal();
      await cluster.settled();
      await eventually('the kept event', async () => (await lot.counts()).occupied === 1);
    },
  );
});
