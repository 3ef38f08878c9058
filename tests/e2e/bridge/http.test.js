import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, newVideo, range} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode} from '../support/fixtures.js';
import {anonymous, bearer} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {dial, head, postRequest} from '../support/wire.js';

const HEALTH = head('GET', '/healthz');
const postWith = (lines) => `POST /session HTTP/1.1\r\nhost: localhost\r\n${lines}`;

const MALFORMED = {
  'no request line': 'hello\r\n\r\n',
  'the start of a TLS handshake': '\x16\x03\x01\x02\x00\x01\x00\r\n\r\n',
  'an unknown version': 'GET /healthz HTTP/9.9\r\n\r\n',
  'a header with no colon': postWith('broken\r\n\r\n'),
  'a space before a colon': postWith('content-length : 0\r\n\r\n'),
  'a negative length': postWith('content-length: -1\r\n\r\n'),
  'two different lengths': postWith('content-length: 2\r\ncontent-length: 3\r\n\r\n{} '),
  'both a length and chunks': postWith(
    'content-length: 5\r\ntransfer-encoding: chunked\r\n\r\n0\r\n\r\n',
  ),
  'an unknown transfer encoding': postWith('transfer-encoding: gzip\r\n\r\n'),
  'a chunk size that is no number': postWith('transfer-encoding: chunked\r\n\r\nzz\r\n'),
};

describe('HTTP', () => {
  const node = suiteNode();
  const token = () => bearer(node.token());
  const comment = (video, message) => postRequest(`/comments/${video}`, {message}, token());

  async function sent(bytes) {
    const wire = await dial(node);
    wire.write(bytes);
    return wire;
  }

  it('keeps a connection alive, through problems and empty answers too', async () => {
    const [wire, video] = [await dial(node), newVideo()];
    for (const [request, status] of [
      [comment(video, 'hi'), 201],
      [comment(video, ''), 400],
      [postRequest('/nowhere', {unread: 'body'}), 404],
      [postRequest(`/comments/${video}`, {message: 'no token'}), 401],
      [head('DELETE', `/comments/${video}/1`, token()), 204],
      [HEALTH, 200],
    ]) {
      wire.write(request);
      expectStatus(await wire.reply(), status);
    }
  });

  it('answers pipelined requests in order, though later ones are quicker', async () => {
    const video = newVideo();
    const pairs = range(1, 100).map((n) => comment(video, `comment ${n}`) + HEALTH);
    const wire = await sent(pairs.join(''));
    for (const n of range(1, 100)) {
      const {id, message} = expectStatus(await wire.reply(), 201);
      assert.deepEqual([id, message], [n, `comment ${n}`]);
      expectStatus(await wire.reply(), 200);
    }
  });

  it('reads requests however they are cut into packets', async (t) => {
    const [random, wire, video] = [seededRandom(t), await dial(node), newVideo()];
    const bytes = Buffer.from(comment(video, 'в кусках 🎬').repeat(3));
    for (let at = 0; at < bytes.length;) {
      await wire.write(bytes.subarray(at, (at += random.between(1, 30))));
      await anonymous(node).get('/healthz'); // Lets the server read this piece alone.
    }
    for (const id of [1, 2, 3]) {
      const body = expectStatus(await wire.reply(), 201);
      assert.deepEqual([body.id, body.message], [id, 'в кусках 🎬']);
    }
  });

  it('reads a chunked body, with extensions and trailers', async () => {
    const start = head('POST', '/comments/any', {...token(), 'transfer-encoding': 'chunked'});
    const chunks = 'b\r\n{"message":\r\nA;note=1\r\n"chunked"}\r\n0\r\ntrailer: 1\r\n\r\n';
    const wire = await sent(start + chunks + HEALTH);
    assert.equal(expectStatus(await wire.reply(), 201).message, 'chunked');
    expectStatus(await wire.reply(), 200);
  });

  it('tells a client that expects it to continue', async () => {
    const body = '{"message":"hi"}';
    const headers = {...token(), expect: '100-continue', 'content-length': body.length};
    const wire = await sent(head('POST', '/comments/any', headers));
    assert.equal((await wire.replyHead()).status, 100);
    wire.write(body);
    expectStatus(await wire.reply(), 201);
  });

  it('answers HEAD as GET, without the body', async () => {
    for (const path of ['/healthz', `/comments/${newVideo()}`, '/', '/nowhere']) {
      const wire = await sent(head('HEAD', path) + head('GET', path));
      const [bare, full] = [await wire.replyHead(), await wire.reply()];
      assert.equal(bare.status, full.status);
      for (const name of ['content-type', 'content-length']) {
        assert.equal(bare.headers[name], full.headers[name]);
      }
    }
  });

  it('closes after the answer when asked to, and for HTTP/1.0', async () => {
    const closing = head('GET', '/comments/any', {connection: 'close'});
    for (const request of [closing, 'GET /comments/any HTTP/1.0\r\n\r\n']) {
      const wire = await sent(request);
      expectStatus(await wire.reply(), 200);
      await wire.closed();
    }
  });

  it('keeps an HTTP/1.0 connection that asks for it, and says so', async () => {
    const wire = await sent('GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n'.repeat(2));
    assert.match((await wire.reply()).headers.connection, /keep-alive/i);
    expectStatus(await wire.reply(), 200);
  });

  it('answers a client that has finished sending', async () => {
    const wire = await dial(node);
    wire.socket.end(comment(newVideo(), 'hi'));
    expectStatus(await wire.reply(), 201);
  });

  it('applies nothing of a request that is cut short', async () => {
    const [wire, video] = [await dial(node), newVideo()];
    const headers = {...token(), 'content-length': 100};
    wire.socket.end(`${head('POST', `/comments/${video}`, headers)}{"message":"hi"}`);
    await wire.closed();
    assert.deepEqual(await history(anonymous(node), video), []);
  });

  for (const [flaw, request] of Object.entries(MALFORMED)) {
    it(`refuses ${flaw}, and reads no further`, async () => {
      const wire = await sent(request + HEALTH);
      expectProblem(await wire.reply(), 400, 'invalid_request');
      await wire.closed();
      assert.equal(String(wire.unread), '');
    });
  }

  it('refuses a broken escape in the target', async () => {
    for (const path of ['/comments/%zz', '/comments/any%', '/comments/any?sort=%f']) {
      expectProblem(await (await sent(head('GET', path))).reply(), 400, 'invalid_request');
    }
  });

  it('refuses a user id in the path that is not UTF-8', async () => {
    const headers = bearer(node.token({roles: ['admin']}));
    const reply = await anonymous(node).put('/comments/any/mutes/%ff', {}, {headers});
    expectProblem(reply, 400, 'invalid_request');
  });

  it('outlives randomly damaged requests, and clients that leave before the answer', async (t) => {
    const random = seededRandom(t);
    const samples = [comment('damaged', 'hi'), head('GET', '/events/comments/damaged?after=0')];
    for (let round = 0; round < 200; round++) {
      const bytes = Buffer.from(random.pick(samples));
      for (let flaws = random.below(4); flaws > 0; flaws--) {
        bytes[random.below(bytes.length)] = random.below(256);
      }
      const wire = await dial(node);
      await wire.write(bytes);
      wire.socket.resetAndDestroy();
    }
    expectStatus(await (await sent(comment('damaged', 'hi'))).reply(), 201);
  });
});
