import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {connect} from '../support/socket.js';
import {eventually} from '../support/wait.js';
import {apiPath, create, hitsOf, pastebin, remove, statsPath, statuses} from './support.js';

const thisMonth = () => new Date().toISOString().slice(0, 7);
const compare = (a, b) => (a < b ? -1 : +(a > b));

describe('statistics', {concurrency: true}, () => {
  it('count each GET of the text, and no HEAD, page or look at the statistics', async (t) => {
    const server = await testServer(t, pastebin());
    const client = anonymous(server);
    const {shortlink} = await create(client, 'text');
    assert.deepEqual((await client.get(statsPath(shortlink))).body, {months: []});
    const firstMonth = thisMonth();
    await statuses(client, shortlink, 'HEAD');
    for (let round = 0; round < 4; round++) await statuses(client, shortlink);

    await eventually('the hits', async () => (await hitsOf(client, shortlink)) >= 12);
    assert.equal(await hitsOf(client, shortlink), 12);
    const {months} = (await client.get(statsPath(shortlink))).body;
    assert.ok([firstMonth, thisMonth()].includes(months[0].month));
  });

  it('lose no hit when all nodes stop', async (t) => {
    const server = await testServer(t, pastebin());
    const client = anonymous(server);
    const {shortlink} = await create(client, 'text');
    await client.get(apiPath(shortlink));
    await server.restart();
    assert.equal(await eventually('the hit', () => hitsOf(client, shortlink)), 1);
  });

  it('fill a table for admins that sorts by any column, in pages and as CSV', async (t) => {
    const server = await testServer(t, pastebin());
    const [socket, admin] = [await connect(server), signedIn(server, 'root', 'admin')];
    const random = seededRandom(t);
    const expected = [];
    while (expected.length < 40) {
      const [bytes, hits] = [random.between(1, 9), random.below(5)];
      const {shortlink} = await create(socket, 'x'.repeat(bytes));
      for (let hit = 0; hit < hits; hit++) await socket.get(apiPath(shortlink));
      expected.push({shortlink, hits, bytes});
    }
    await remove(anonymous(server), await create(socket, 'deleted'));
    const table = async (query) => expectStatus(await admin.get(`/api/v1/stats?${query}`), 200);
    const sum = (rows) => rows.reduce((total, {hits}) => total + hits, 0);
    await eventually('the hits', async () => sum((await table('')).items) === sum(expected));

    for (const sort of ['shortlink', 'hits', 'bytes']) {
      for (const [order, sign] of Object.entries({asc: 1, desc: -1})) {
        expected.sort(
          (a, b) => sign * compare(a[sort], b[sort]) || compare(a.shortlink, b.shortlink),
        );
        for (const page of [1, 2, 6, 7]) {
          const {items, total} = await table(`sort=${sort}&order=${order}&limit=7&page=${page}`);
          assert.equal(total, 40);
          const found = items.map(({shortlink, hits, bytes}) => ({shortlink, hits, bytes}));
          assert.deepEqual(found, expected.slice((page - 1) * 7, page * 7));
        }
      }
    }
    const {items} = await table('sort=created_at&order=asc');
    const times = items.map(({created_at}) => created_at);
    assert.deepEqual(times, [...times].sort());
    const csv = await admin.get('/api/v1/stats?sort=created_at&order=asc&format=csv');
    assert.match(csv.headers['content-type'], /^text\/csv/);
    assert.deepEqual(
      csv.text.trim().split('\r\n'),
      [Object.keys(items[0]), ...items.map(Object.values)].map((cells) => cells.join()),
    );

    assert.deepEqual(await table('month=2001-01'), {items: [], total: 0});
    const later = await table('month=2999-12');
    assert.deepEqual([later.total, sum(later.items)], [40, 0]);
    for (const query of ['month=2030-13', 'sort=text', 'order=up', 'page=0', 'format=xml']) {
      const cause = new RegExp(query.split('=')[0]);
      expectProblem(await admin.get(`/api/v1/stats?${query}`), 400, 'invalid_request', cause);
    }
    expectStatus(await anonymous(server).get('/api/v1/stats'), 401);
    expectStatus(await signedIn(server, 'someone').get('/api/v1/stats'), 403);
  });
});
