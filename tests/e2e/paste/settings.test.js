import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';
import {create, everywhere, pastebin, remove, statuses} from './support.js';

describe("the pastebin's settings", {concurrency: true}, () => {
  it('can ask for a token to create or to read', async (t) => {
    const server = await testServer(t, pastebin({'paste.token_to_create': true}));
    const [stranger, user] = [anonymous(server), signedIn(server, 'user')];
    for (const path of ['/api/v1/paste', '/p', '/documents']) {
      expectProblem(await stranger.post(path, {paste_contents: 'text'}), 401, 'token_required');
    }
    const {shortlink} = await create(user, 'text');
    assert.deepEqual(await statuses(stranger, shortlink), everywhere(200));

    await server.restart({set: {'paste.token_to_read': true}});
    assert.deepEqual(await statuses(user, shortlink), everywhere(200));
    // The page is the same for any link, and holds no text.
    for (const link of [shortlink, '0000000']) {
      for (const method of ['GET', 'HEAD']) {
        assert.deepEqual(await statuses(stranger, link, method), [401, 401, 401, 200, 401]);
      }
    }
  });

  it('give the public URL and the greatest size', async (t) => {
    const set = {'paste.public_url': 'https://paste.example.org/', 'paste.max_size': 10};
    const client = anonymous(await testServer(t, pastebin(set)));
    const {url, shortlink} = await create(client, '0123456789');
    assert.equal(url, `https://paste.example.org/p/${shortlink}`);
    expectProblem(await client.send('POST', '/p', {raw: '0123456789+'}), 413, 'too_large');
  });

  it('cap the total, over a restart, until a paste is deleted', async (t) => {
    const server = await testServer(t, pastebin({'paste.max_total': '25KiB'}));
    const client = anonymous(server);
    const text = 'x'.repeat(10_000);
    const key = {key: 'a key of more than 22 characters'};
    const first = await create(client, text, {}, key);
    await create(client, text);
    await server.restart();
    const admin = signedIn(server, 'root', 'admin');
    await eventually('both', async () => (await admin.get('/api/v1/stats')).body.total === 2);

    const third = () => client.send('POST', '/p', {raw: text});
    expectProblem(await third(), 503, 'pastebin_full');
    assert.deepEqual(await create(client, text, {}, key), first);
    await create(client, 'a small one fits');
    expectStatus(await remove(client, first), 204);
    await eventually('room', async () => (await third()).status === 201);
  });

  it('refuse pastes while the disk has less than its reserve', async (t) => {
    const server = await testServer(t, pastebin({'paste.disk_reserve': '1000000GiB'}));
    expectProblem(await anonymous(server).send('POST', '/p', {raw: 'x'}), 503, 'pastebin_full');
  });

  it('limit guesses by address, after which a right one looks like a wrong one', async (t) => {
    const set = {'limits.rate': true, 'paste.misses_per_minute': 1};
    const client = anonymous(await testServer(t, pastebin(set)));
    const made = await create(client, 'text');
    const burning = await create(client, 'secret', {burn_after_reading: true});
    const from = '127.0.0.2';
    const get = (link) => client.get(`/raw/${link}`, {from});
    for (let round = 0; round < 5; round++) expectStatus(await get(made.shortlink), 200);

    const guesses = await Promise.all(['0000001', '0000002', '0000003'].map(get));
    assert.deepEqual(guesses.map(({status}) => status).sort(), [404, 429, 429]);
    for (const {shortlink} of [made, burning]) {
      expectProblem(await get(shortlink), 429, 'rate_limited', /unknown links/);
    }
    assert.equal((await client.get(`/raw/${burning.shortlink}`)).text, 'secret');
  });
});
