import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {writeFile} from 'node:fs/promises';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {promisify} from 'node:util';
import {expectProblem, expectStatus, expectTime} from '../support/expect.js';
import {suiteServer, testFolder} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {connect} from '../support/socket.js';
import {apiPath, create, everywhere, pastebin, statuses, textIn, textPaths} from './support.js';

const MIB = 1024 * 1024;
const AWKWARD = '\ufeffa=1&b=%20+\r\n\0\t"\\\r--x\r\n\r\n😀\u2028 \n\n';

describe('the text of a paste', () => {
  const server = suiteServer(pastebin());
  const client = anonymous(server);
  const upload = (path, raw, headers) => client.send('POST', path, {raw, headers});
  // A decoder would drop a leading byte order mark.
  const bytesOf = async (link) =>
    Buffer.from(await (await fetch(`${server.url}/raw/${link}`)).arrayBuffer());

  it('is made and read as the API says', async () => {
    const since = Date.now();
    const {shortlink, url, delete_token} = await create(client, 'Hello');
    assert.match(shortlink, /^[A-Za-z0-9]{7}$/);
    assert.equal(url, `${server.url}/p/${shortlink}`);
    assert.match(delete_token, /^[0-9a-f]{32}$/);

    const {created_at, ...rest} = expectStatus(await client.get(apiPath(shortlink)), 200);
    assert.match(created_at, /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/);
    expectTime(created_at.replace(' ', 'T') + 'Z', {since});
    assert.deepEqual(rest, {
      paste_contents: 'Hello',
      expiration_length_in_minutes: null,
      burn_after_reading: false,
    });
  });

  it('comes back byte for byte from curl, raw or as a form', async (t) => {
    const file = join(await testFolder(t), 'awkward.txt');
    const text = AWKWARD.repeat(Math.floor(MIB / Buffer.byteLength(AWKWARD)));
    await writeFile(file, text);
    for (const how of [
      ['--data-binary', `@${file}`],
      ['-F', `file=@${file}`],
      ['-F', `any=<${file}`],
      ['-H', 'Transfer-Encoding: chunked', '--data-binary', `@${file}`],
    ]) {
      const {stdout} = await promisify(execFile)('curl', ['-sSf', ...how, `${server.url}/p`]);
      const link = stdout.slice(-8, -1);
      assert.equal(stdout, `${server.url}/p/${link}\n`);
      assert.ok((await bytesOf(link)).equals(Buffer.from(text)), how.join(' '));
    }
  });

  it('is the same on every route, whichever made it', async (t) => {
    const random = seededRandom(t);
    const makers = [
      async (text) => (await create(client, text)).shortlink,
      async (text) => (await upload('/p', text)).text.slice(-8, -1),
      async (text) => (await upload('/documents', text)).body.key,
    ];
    for (let round = 0; round < 18; round++) {
      const length = random.pick([1, 50, 5000]);
      const text = 'x' + Array.from({length}, () => random.pick([...AWKWARD])).join('');
      const link = await makers[round % makers.length](text);
      for (const path of textPaths(link)) assert.equal(textIn(await client.get(path)), text);
    }
  });

  it('suits haste clients', async () => {
    const reply = await upload('/documents', 'a=b', {'content-type': 'application/json'});
    const {key} = expectStatus(reply, 200);
    assert.equal(reply.text, `{"key":"${key}"}`);
    assert.deepEqual((await client.get(`/documents/${key}.py`)).body, {data: 'a=b', key});
    // They show the user one of these.
    for (const path of [`/${key}`, `/share/${key}`]) {
      const page = await client.get(path);
      assert.deepEqual([page.status, page.headers.location], [302, `/p/${key}`]);
    }
  });

  it('may have 1 MiB of UTF-8, however JSON escapes it, and no more', async () => {
    for (const text of ['é'.repeat(MIB / 2), '\u0001'.repeat(MIB)]) {
      const {shortlink} = await create(client, text);
      assert.ok((await bytesOf(shortlink)).equals(Buffer.from(text)));
      const cause = /1048577 bytes, and the most is 1048576/;
      const inJson = await client.post('/api/v1/paste', {paste_contents: text + 'x'});
      expectProblem(inJson, 413, 'too_large', cause);
      expectProblem(await upload('/p', text + 'x'), 413, 'too_large', cause);
    }
    const announced = await upload('/p', 'x', {'content-length': 2 ** 31});
    expectProblem(announced, 413, 'too_large');
  });

  it('is refused with the cause if it is empty, not UTF-8 or not one field', async () => {
    const refused = (reply, cause) => expectProblem(reply, 400, 'invalid_request', cause);
    refused(await client.post('/api/v1/paste', {paste_contents: ''}), /empty/);
    refused(await client.post('/api/v1/paste', {}), /paste_contents/);
    for (const path of ['/p', '/documents']) {
      refused(await upload(path, ''), /empty/);
      for (const hex of ['ff', 'c0af', 'eda080', 'f4908080', 'e282']) {
        const bytes = Buffer.concat([Buffer.from('plain text, '), Buffer.from(hex, 'hex')]);
        refused(await upload(path, bytes), /UTF-8/);
      }
    }
    const broken = Buffer.from('{"paste_contents":"\xff"}', 'latin1');
    expectProblem(await upload('/api/v1/paste', broken), 400, 'invalid_json');

    const form = {'content-type': 'multipart/form-data; boundary=B'};
    const field = '--B\r\nContent-Disposition: form-data; name="f"\r\n\r\ntext\r\n';
    refused(await upload('/p', field + field + '--B--\r\n', form), /one field/);
    refused(await upload('/p', field, form), /whole field/);
    refused(await upload('/p', field, {'content-type': 'multipart/form-data'}), /boundary/);
  });

  it('is never served as anything but text', async () => {
    const markup = '<!doctype html><script>alert("pasted")</script>';
    const {shortlink} = await create(client, markup);
    for (const path of [...textPaths(shortlink), `/raw/${shortlink}.html`]) {
      const reply = await client.get(path, {headers: {accept: 'text/html'}});
      assert.equal(textIn(reply), markup);
      assert.match(
        reply.headers['content-type'],
        /^(text\/plain; charset=utf-8|application\/json)$/,
      );
      assert.equal(reply.headers['x-content-type-options'], 'nosniff');
      assert.equal(reply.headers['cache-control'], 'no-store');
    }
    const page = await client.get(`/p/${shortlink}`);
    assert.match(page.headers['content-security-policy'], /default-src 'self'/);
    assert.doesNotMatch(page.text, /pasted/);
  });

  it('is a 404 for a link that was never made, or could not be', async () => {
    for (const link of ['0000000', 'short', 'far-too-long', 'abc%20def']) {
      assert.deepEqual(await statuses(client, link), everywhere(404));
    }
    const page = await client.get('/p/0000000', {headers: {accept: 'text/html'}});
    assert.deepEqual(
      [page.status, page.headers['content-type']],
      [404, 'text/html; charset=utf-8'],
    );
    expectProblem(await client.get('/api/v1/paste'), 400, 'invalid_request', /shortlink/);
  });

  it('is made once by a request that is sent twice', async () => {
    const key = {key: 'a key of more than 22 characters'};
    assert.deepEqual(await create(client, 'once', {}, key), await create(client, 'once', {}, key));
    const other = await client.post('/api/v1/paste', {paste_contents: 'other'}, key);
    expectProblem(other, 422, 'idempotency_key_reused');
  });

  it('can be made, read and deleted over the WebSocket', async () => {
    const socket = await connect(server);
    const {shortlink, delete_token} = await create(socket, AWKWARD);
    assert.equal(textIn(await socket.get(apiPath(shortlink))), AWKWARD);
    expectStatus(await socket.delete(apiPath(shortlink), {body: {delete_token}}), 204);
    expectStatus(await socket.get(apiPath(shortlink)), 404);
  });
});
