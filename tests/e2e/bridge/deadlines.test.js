import assert from 'node:assert/strict';
import {once} from 'node:events';
import {describe, it} from 'node:test';
import {LARGEST_MESSAGE, post, postMany} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {bearer, signedIn} from '../support/http.js';
import {connect, connectAs} from '../support/socket.js';
import {listen} from '../support/sse.js';
import {eventually, within} from '../support/wait.js';
import {dial, head} from '../support/wire.js';

// The other deadlines are out of reach, so that only the one under test can close a connection.
const nodeWith = (t, set) =>
  testNode(t, {
    set: {'limits.request_time': '1h', 'limits.idle_time': '1h', 'limits.stall_time': '1h', ...set},
  });

describe('deadlines', {concurrency: true}, () => {
  it('a request that stops halfway gets 408, in its head or in its body', async (t) => {
    const node = await nodeWith(t, {'limits.request_time': '300ms'});
    const headers = {...bearer(node.token()), 'content-length': 100};
    for (const start of ['GET /hea', `${head('POST', '/comments/any', headers)}{"mess`]) {
      const wire = await dial(node);
      wire.write(start);
      expectProblem(await wire.reply(), 408, 'request_timeout');
      await wire.closed();
    }
  });

  it('a request that trickles in gets 408 all the same', async (t) => {
    const wire = await dial(await nodeWith(t, {'limits.request_time': '500ms'}));
    wire.write('GET /healthz HTTP/1.1\r\nfiller: ');
    await eventually(
      'an answer',
      async () => wire.unread.length > 0 || void (await wire.write('x')),
    );
    expectProblem(await wire.reply(), 408, 'request_timeout');
  });

  it("a request's time starts with its first byte, not with its connection", async (t) => {
    const node = await nodeWith(t, {'limits.request_time': '300ms'});
    const [quiet, stream] = [await dial(node), await listen(node, 'comments/any')];
    const slow = await dial(node);
    slow.write('GET');
    await slow.closed();

    quiet.write(head('GET', '/healthz'));
    expectStatus(await quiet.reply(), 200);
    assert.equal(stream.isOver, false);
  });

  it('a silent HTTP connection is closed, used or not, but a quiet stream is not', async (t) => {
    const node = await nodeWith(t, {'limits.idle_time': '1s'});
    const stream = await listen(node, 'comments/any');
    const [unused, used] = [await dial(node), await dial(node)];
    used.write(head('GET', '/healthz'));
    expectStatus(await used.reply(), 200);
    await Promise.all([unused.closed(), used.closed()]);
    await (await dial(node)).closed();

    await post(signedIn(node, 'author'), 'any');
    await stream.take(1);
  });

  it('a silent WebSocket is pinged, and stays only if it answers', async (t) => {
    const node = await nodeWith(t, {'limits.idle_time': '3s'});
    const [alive, dead] = [await connect(node), await connect(node, {autoPong: false})];
    await within('a ping', once(dead.ws, 'ping'));
    await dead.closed();
    await within('another ping', once(alive.ws, 'ping'));
    expectStatus(await alive.get('/healthz'), 200);
  });

  it('an HTTP client that takes none of its answers is disconnected', async (t) => {
    const node = await nodeWith(t, {'limits.stall_time': '500ms'});
    await postMany(await connectAs(node, 'author'), 'large', 100, LARGEST_MESSAGE);
    const wire = await dial(node);
    wire.socket.pause();
    wire.write(head('GET', '/comments/large?pageSize=100').repeat(50));
    // A client that does not read learns of the close only by writing.
    await eventually('a write to fail', () => wire.write(head('GET', '/healthz')));
  });

  it('a quiet event stream gets a comment line as a keep-alive', async (t) => {
    const stream = await listen(await testNode(t), 'comments/any');
    const opening = await eventually('the opening id', () => stream.blocks.length);
    await eventually('a comment line', () => stream.blocks.slice(opening).some((b) => '' in b));
    assert.deepEqual(stream.events, []);
  });
});
