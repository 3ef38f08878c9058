import assert from 'node:assert/strict';
import {it} from 'node:test';
import {Cup, RIGHT, WRONG} from '../contests/support.js';
import {checked} from '../judge/support.js';
import {create} from '../paste/support.js';
import {backUp, restore} from '../support/backups.js';
import {history, post, range} from '../support/comments.js';
import {expectStatus} from '../support/expect.js';
import {testCluster, testNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {scrape} from '../support/metrics.js';
import {allPages, newLot} from '../support/parking.js';
import {connectAs} from '../support/socket.js';
import {eventually} from '../support/wait.js';

const set = {services: 'live,judge,parking,paste', 'parking.bookings_per_user': 1000};
const USERS = range(1, 6).map((number) => `user-${number}`);
const LOTS = range(1, 4).map((number) => `lot-${number}`);

/** Each user does one thing after another in each service, and notes what was acknowledged. */
async function startLoad(cluster, cup) {
  const done = {comments: [], bookings: [], pastes: [], submissions: []};
  const steps = {
    comments: (client) => post(client, 'video'),
    async bookings(client, count) {
      const path = `/lots/${LOTS[count % LOTS.length]}/bookings`;
      return expectStatus(await client.post(path, {plate: `P${count}`}), 201);
    },
    pastes: async (client, count) => ({...(await create(client, `${count}`)), text: `${count}`}),
    async submissions(client, count) {
      const id = await cup.submit(client, count % 2, count % 5 === 0 ? RIGHT : WRONG);
      return checked(client, id);
    },
  };
  let count = 0;
  let isRunning = true;
  const loops = USERS.flatMap((user, place) =>
    Object.entries(steps).map(async ([name, step]) => {
      const client = await connectAs(cluster.nodes[place % 3], user);
      while (isRunning) done[name].push(await step(client, ++count));
    }),
  );
  const ended = Promise.all(loops);
  const hasSome = () => Object.values(done).every(({length}) => length >= 10);
  await Promise.race([ended, eventually('some of everything', hasSome)]);
  return {done, stop: () => ((isRunning = false), ended)};
}

const sorted = (values) => [...values].sort().join();

async function expectAcknowledged(node, {comments, bookings, pastes, submissions}) {
  const admin = await connectAs(node, 'admin', 'admin');
  const kept = await history(admin, 'video');
  for (const comment of comments) assert.deepEqual(kept[comment.id - 1], comment);
  for (const one of bookings) assert.deepEqual((await admin.get(`/bookings/${one.id}`)).body, one);
  for (const one of pastes) assert.equal((await admin.get(`/raw/${one.shortlink}`)).body, one.text);
  for (const one of submissions) assert.deepEqual(await checked(admin, one.id), one);
}

// Each of these compares entities that know of each other only by messages.

async function lotsAgree(node) {
  const admin = signedIn(node, 'admin', 'admin');
  const holds = await Promise.all(LOTS.map((lot) => allPages(admin, `/lots/${lot}/cars?`)));
  const histories = await Promise.all(USERS.map((u) => allPages(signedIn(node, u), '/bookings?')));
  const map = expectStatus(await admin.get('/lots?bbox=37,55,38,56'), 200).items;
  return (
    sorted(holds.flat().map((car) => car.bookingId)) ===
      sorted(histories.flat().map(({id}) => id)) &&
    map.every(({id, held}) => held === holds[LOTS.indexOf(id)].length)
  );
}

async function pastesAgree(node, everMade) {
  const admin = await connectAs(node, 'admin', 'admin');
  const reads = await Promise.all(everMade.map(({shortlink}) => admin.get(`/raw/${shortlink}`)));
  const {total} = expectStatus(await admin.get('/api/v1/stats'), 200);
  return total === reads.filter(({status}) => status === 200).length;
}

async function standingsAgree(node) {
  const {items} = expectStatus(await anonymous(node).get('/leaderboard/cup'), 200);
  for (const user of USERS) {
    const own = await allPages(signedIn(node, user), '/submissions?');
    const solved = new Set(own.filter((s) => s.verdict === 'accepted').map((s) => s.problemId));
    const row = items.find(({userId}) => userId === user);
    if (own.some(({status}) => status !== 'done') || row.solved !== solved.size) return false;
  }
  return true;
}

it('a backup of three nodes under load restores to one, which grows again', async (t) => {
  const cluster = await testCluster(t, {set});
  const cup = await Cup.make(cluster, 'cup');
  for (const user of USERS) await cup.enter(user);
  for (const id of LOTS) await newLot(cluster, {id, capacity: 100_000});
  const load = await startLoad(cluster, cup);
  const acknowledged = structuredClone(load.done);
  const {folder} = await backUp(t, cluster.nodes[1]);
  await load.stop();

  const loads = await cluster.rows('load');
  assert.equal(sorted(loads.filter(({turns}) => turns > 0).map(({node}) => node)), 'n1,n2,n3');
  assert.equal((await scrape(cluster.nodes[0])).odeon_replicas_fewest, 3);
  assert.equal((await cluster.rows('audit'))[0].command, 'backup');
  await Promise.all([...cluster.nodes.map((node) => node.wipe()), cluster.etcd.kill()]);

  const data = await restore(t, folder);
  const alone = await testNode(t, {set, data});
  await expectAcknowledged(alone, acknowledged);
  await eventually('lots, histories and the map to agree', () => lotsAgree(alone));
  await eventually('pastes and their table to agree', () => pastesAgree(alone, load.done.pastes));
  await eventually('submissions and standings to agree', () => standingsAgree(alone));
  await alone.shutDown();

  const grown = await testCluster(t, {nodes: 0, set});
  await grown.newNode({set: {'cluster.found': true}, data});
  for (let more = 0; more < 2; more++) await grown.newNode();
  await grown.restart();
  await grown.nodes[0].kill();
  await grown.settled();
  await expectAcknowledged(grown.nodes[1], acknowledged);
  const {said} = await backUp(t, grown.nodes[2]);
  assert.match(said, /n1 is down/);
});
