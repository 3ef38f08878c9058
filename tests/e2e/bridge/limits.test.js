import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, idsOf, newVideo, postMany, range} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode, testNode} from '../support/fixtures.js';
import {frame, OPCODE, readCloseCode, upgrade} from '../support/frames.js';
import {anonymous, bearer, signedIn} from '../support/http.js';
import {connect, connectAs} from '../support/socket.js';
import {listen} from '../support/sse.js';
import {eventually} from '../support/wait.js';
import {dial, head} from '../support/wire.js';

const DEFAULTS = {body: 64 * 1024, headers: 16 * 1024, depth: 32, subscriptions: 100};
const SMALL = {body: 1024, headers: 2048, depth: 4, subscriptions: 3};
const SMALL_SETTINGS = {
  'limits.body': '1KiB',
  'limits.headers': SMALL.headers,
  'limits.json_depth': SMALL.depth,
  'limits.subscriptions': SMALL.subscriptions,
};

const nested = (depth) => (depth === 0 ? 0 : [nested(depth - 1)]);

for (const [name, limits, set] of [
  ['default limits', DEFAULTS, {}],
  ['limits set small', SMALL, SMALL_SETTINGS],
]) {
  describe(name, () => {
    const node = suiteNode({set});
    const author = () => signedIn(node, 'author');

    it('a body may be as large as the limit, and no larger', async () => {
      const send = (size) =>
        author().send('POST', '/comments/any', {raw: '{"message":"hi"}'.padEnd(size)});
      expectStatus(await send(limits.body), 201);
      expectProblem(await send(limits.body + 1), 413, 'too_large');
    });

    it('a body that is announced too large is refused without waiting for it', async () => {
      for (const extra of [{}, {expect: '100-continue'}]) {
        const wire = await dial(node);
        const headers = {...bearer(node.token()), 'content-length': 2 ** 40, ...extra};
        wire.write(head('POST', '/comments/any', headers));
        expectProblem(await wire.reply(), 413, 'too_large');
      }
    });

    it('the refusal reaches a client that is still sending', async () => {
      const wire = await dial(node);
      const size = 512 * 1024;
      wire.write(head('POST', '/comments/any', {...bearer(node.token()), 'content-length': size}));
      wire.write(Buffer.alloc(size, ' '));
      expectProblem(await wire.reply(), 413, 'too_large');
    });

    it('chunks count together', async () => {
      const wire = await dial(node);
      const headers = {...bearer(node.token()), 'transfer-encoding': 'chunked'};
      const chunk = `100\r\n${' '.repeat(0x100)}\r\n`;
      wire.write(head('POST', '/comments/any', headers) + chunk.repeat(limits.body / 0x100 + 1));
      expectProblem(await wire.reply(), 413, 'too_large');
    });

    it('a WebSocket message may be as large as a body, and a larger one closes', async () => {
      const socket = await connect(node);
      const request = JSON.stringify({id: 'padded', method: 'GET', path: '/healthz'});
      socket.ws.send(request.padEnd(limits.body));
      expectStatus(await socket.nextStray(), 200);
      socket.ws.send(request.padEnd(limits.body + 1));
      assert.equal(await socket.closed(), 1009);
    });

    it('fragments count together', async () => {
      const wire = await upgrade(node);
      const half = ' '.repeat(limits.body / 2 + 1);
      wire.write(frame(OPCODE.text, half, {final: false}));
      wire.write(frame(OPCODE.continuation, half, {final: false}));
      assert.equal(await readCloseCode(wire), 1009);
    });

    it('the request line and the headers count together', async () => {
      const send = async (inLine, inHeader) => {
        const wire = await dial(node);
        wire.write(head('GET', `/healthz?${'q'.repeat(inLine)}`, {filler: 'h'.repeat(inHeader)}));
        return wire.reply();
      };
      const half = limits.headers / 2;
      expectStatus(await send(half - 50, half - 50), 200);
      expectProblem(await send(half, half), 431, 'headers_too_large');
      expectProblem(await send(limits.headers, 1), 431, 'headers_too_large');
      expectProblem(await send(1, limits.headers), 431, 'headers_too_large');
    });

    it('JSON may nest as deep as the limit, and no deeper', async () => {
      const bodyOf = (depth) => ({message: 'hi', extra: nested(depth - 1)});
      expectStatus(await author().post('/comments/any', bodyOf(limits.depth)), 201);
      const reply = await author().post('/comments/any', bodyOf(limits.depth + 1));
      expectProblem(reply, 400, 'invalid_json', new RegExp(`\\b${limits.depth}\\b`));

      const socket = await connect(node);
      socket.ws.send('['.repeat(limits.body));
      expectProblem(await socket.nextStray(), 400, 'invalid_json');
    });

    it('each WebSocket has so many subscriptions, and gets back those it ends', async () => {
      const socket = await connect(node);
      await Promise.all(
        range(1, limits.subscriptions).map((n) => socket.subscribe(`viewers/${n}`)),
      );
      expectProblem(await socket.ask({subscribe: 'comments/any'}), 429, 'too_many_subscriptions');
      await (await connect(node)).subscribe('comments/any');

      await socket.unsubscribe('viewers/1');
      expectStatus(await socket.ask({subscribe: `comments/${newVideo()}`, after: 9}), 409);
      await socket.subscribe('comments/any');
    });
  });
}

describe('load', () => {
  it('connections past the limit are refused, until one closes', async (t) => {
    const node = await testNode(t, {threads: 2, set: {'limits.connections': 3}});
    const [socket, wire] = [await connect(node), await dial(node)];
    await listen(node, 'comments/any');
    wire.write(head('GET', '/healthz'));
    expectStatus(await wire.reply(), 200);

    const extra = await dial(node);
    extra.write(head('GET', '/healthz'));
    expectProblem(await extra.reply(), 503, 'overloaded');
    await extra.closed();
    expectStatus(await socket.get('/healthz'), 200);

    socket.ws.terminate();
    await eventually('room', async () => (await anonymous(node).get('/healthz')).status === 200);
  });

  it('a WebSocket that sends far ahead is held back, not refused', async (t) => {
    const node = await testNode(t);
    const comments = await postMany(await connectAs(node, 'author'), 'video', 10_000);
    assert.deepEqual(idsOf(comments), range(1, 10_000));
  });

  it('a flood on one video is answered in full, and only what was accepted is kept', async (t) => {
    const node = await testNode(t);
    const sockets = await Promise.all(range(1, 16).map(() => connectAs(node, 'author')));
    const send = (socket) => socket.post('/comments/video', {message: 'hi'});
    const replies = await Promise.all(sockets.flatMap((s) => range(1, 1024).map(() => send(s))));

    const accepted = replies.filter(({status}) => status === 201).map(({body}) => body);
    for (const refusal of replies.filter(({status}) => status !== 201)) {
      expectProblem(refusal, 503, 'overloaded');
    }
    accepted.sort((a, b) => a.id - b.id);
    assert.deepEqual(await history(sockets[0], 'video'), accepted);
  });
});
