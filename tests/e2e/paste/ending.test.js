import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer, testServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connect} from '../support/socket.js';
import {eventually} from '../support/wait.js';
import {apiPath, create, everywhere, pastebin, remove} from './support.js';
import {statuses, textIn, textPaths} from './support.js';

const stored = async (server) =>
  expectStatus(await signedIn(server, 'root', 'admin').get('/api/v1/stats'), 200).total;

describe('the end of a paste', {concurrency: true}, () => {
  const server = suiteServer({...pastebin(), threads: 3});
  const client = anonymous(server);

  it('comes at its expiry on every route, though it is being read', async () => {
    const made = await create(client, 'brief', {expiration_length_in_minutes: 0.02});
    const expiry = Date.parse(made.expires_at);
    await eventually('the expiry', async () => {
      const askedAt = Date.now();
      const found = await statuses(client, made.shortlink);
      if (Date.now() < expiry) assert.deepEqual(found, everywhere(200));
      if (askedAt < expiry) return false;
      assert.deepEqual(found, everywhere(404));
      return true;
    });
  });

  it('is chosen in minutes or with a unit', async () => {
    const minutesOf = async (link) =>
      (await client.get(apiPath(link))).body.expiration_length_in_minutes;
    const {shortlink} = await create(client, 'text', {expiration_length_in_minutes: 60});
    assert.equal(await minutesOf(shortlink), 60);
    for (const [expires, minutes] of Object.entries({
      '90s': 1.5,
      '10m': 10,
      '2h': 120,
      '1d': 1440,
    })) {
      const {text} = await client.send('POST', `/p?expires=${expires}`, {raw: 'text'});
      assert.equal(await minutesOf(text.slice(-8, -1)), minutes);
    }
    for (const expires of ['10', '0s', '-1m', 'soon', '99999999d']) {
      const reply = await client.send('POST', `/p?expires=${expires}`, {raw: 'text'});
      expectProblem(reply, 400, 'invalid_request', /expires/);
    }
    for (const minutes of [0, -1, 1e30, 'soon']) {
      const body = {paste_contents: 'text', expiration_length_in_minutes: minutes};
      expectProblem(await client.post('/api/v1/paste', body), 400, 'invalid_request', /minutes/);
    }
  });

  it('frees its place after kill -9, with no one asking for it', async (t) => {
    const own = await testServer(t, pastebin());
    const kept = await create(anonymous(own), 'kept');
    const brief = await create(anonymous(own), 'brief', {expiration_length_in_minutes: 0.02});
    await own.kill();
    await own.restart();
    await eventually('the expiry', () => Date.now() > Date.parse(brief.expires_at));
    await eventually('the timer', async () => (await stored(own)) === 1);
    assert.deepEqual(await statuses(anonymous(own), brief.shortlink), everywhere(404));
    assert.deepEqual(await statuses(anonymous(own), kept.shortlink), everywhere(200));
  });

  it('comes at the greatest age, for older pastes too', async (t) => {
    const own = await testServer(t, pastebin());
    const older = await create(anonymous(own), 'older');
    await eventually('the listing', async () => (await stored(own)) === 1);
    await own.restart({set: {'paste.max_age': '1s'}});
    const newer = await create(anonymous(own), 'newer', {expiration_length_in_minutes: 60});
    assert.ok(Date.parse(newer.expires_at) <= Date.now() + 1000);
    await eventually('both to go', async () => (await stored(own)) === 0);
    assert.deepEqual(await statuses(anonymous(own), older.shortlink), everywhere(404));
  });

  it('is final once a deletion is answered, though every loop had a copy', async () => {
    const made = await create(client, 'popular');
    const readers = await Promise.all(Array.from({length: 6}, () => connect(server)));
    let isDeleted = false;
    const reading = readers.map(async (reader) => {
      for (let wasDeleted = false; !wasDeleted;) {
        wasDeleted = isDeleted;
        const {status} = await reader.get(apiPath(made.shortlink));
        if (wasDeleted) assert.equal(status, 404);
      }
    });
    assert.deepEqual(await statuses(client, made.shortlink), everywhere(200));
    const reply = await remove(client, made);
    isDeleted = true;
    await Promise.all(reading);
    expectStatus(reply, 204);
    assert.deepEqual(await statuses(client, made.shortlink), everywhere(404));
    expectProblem(await remove(client, made), 404, 'not_found');
  });

  it('is brought about only by its token or an admin', async () => {
    const [made, other] = [await create(client, 'mine'), await create(client, 'other')];
    const path = apiPath(made.shortlink);
    const refusals = await Promise.all([
      client.delete(path),
      remove(client, {...made, delete_token: other.delete_token}),
      signedIn(server, 'someone', 'moderator').delete(path),
    ]);
    for (const reply of refusals) expectProblem(reply, 403, 'forbidden');
    expectStatus(await client.get(path), 200);
    expectStatus(await signedIn(server, 'root', 'admin').delete(path), 204);
    expectStatus(await client.get(path), 404);
  });

  it('can be brought about by whoever uploaded it', async () => {
    const {text, headers} = await client.send('POST', '/p', {raw: 'text'});
    const made = {shortlink: text.slice(-8, -1), delete_token: headers['x-delete-token']};
    expectStatus(await remove(client, made), 204);
  });

  it('comes for one of 100 racing readers, if it burns after reading', async () => {
    const {shortlink} = await create(client, 'secret', {burn_after_reading: true});
    const paths = textPaths(shortlink);
    const replies = await Promise.all(
      Array.from({length: 100}, (_, at) => client.get(paths[at % paths.length])),
    );
    assert.deepEqual(replies.filter(({status}) => status !== 404).map(textIn), ['secret']);
    assert.deepEqual(await statuses(client, shortlink, 'HEAD'), everywhere(404));
  });

  it('does not come for a HEAD, its page or a link preview', async () => {
    const link = (await client.send('POST', '/p?burn=true', {raw: 'secret'})).text.slice(-8, -1);
    assert.deepEqual(await statuses(client, link, 'HEAD'), everywhere(200));
    const {headers} = await client.send('HEAD', `/raw/${link}`);
    assert.deepEqual([headers['content-length'], headers['x-burn-after-reading']], ['6', 'true']);
    const overSocket = await (await connect(server)).send('HEAD', apiPath(link));
    assert.doesNotMatch(JSON.stringify(overSocket), /secret/);
    for (const headers of [{'user-agent': 'Slackbot-LinkExpanding'}, {'sec-purpose': 'prefetch'}]) {
      expectStatus(await client.get(`/p/${link}`, {headers}), 200);
      expectProblem(await client.get(`/raw/${link}`, {headers}), 403, 'preview_refused');
    }
    assert.equal((await client.get(`/raw/${link}`)).text, 'secret');
    expectStatus(await client.get(`/raw/${link}`), 404);
  });
});
