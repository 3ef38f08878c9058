import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, LARGEST_MESSAGE, postMany, range} from '../support/comments.js';
import {testNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {Ledger} from '../support/ledger.js';
import {connect, connectAs, Disconnected} from '../support/socket.js';
import {listen} from '../support/sse.js';
import {watchBothWays} from '../support/viewers.js';
import {eventually} from '../support/wait.js';
import {dial} from '../support/wire.js';

const isConnectionLost = (error) =>
  error instanceof Disconnected || ['ECONNREFUSED', 'ECONNRESET', 'EPIPE'].includes(error.code);

describe('shutting down', {concurrency: true}, () => {
  for (const signal of ['SIGTERM', 'SIGINT']) {
    it(`on ${signal} closes WebSockets with 1001, ends the rest, and exits with 0`, async (t) => {
      const node = await testNode(t);
      const idle = await dial(node);
      const [socket, stream] = [await connect(node), await listen(node, 'comments/any')];
      await socket.subscribe('comments/any');
      await node.shutDown(signal);
      assert.equal(await socket.closed(), 1001);
      await Promise.all([stream.ended(), idle.closed()]);
    });
  }

  it('answers every write that it applied', async (t) => {
    const [node, ledger] = [await testNode(t, {threads: 2}), new Ledger()];
    let written = 0;
    async function postUntilRefused(client) {
      for (;;) {
        const reply = await client.post('/comments/video', {message: `comment ${++written}`});
        if (reply.status !== 201) return assert.equal(reply.body.code, 'unavailable');
        ledger.acknowledged.push(reply.body);
      }
    }
    const sockets = await Promise.all(range(1, 3).map(() => connectAs(node, 'author')));
    const posters = [...sockets, signedIn(node, 'author')].flatMap((client) =>
      range(1, 16).map(() =>
        postUntilRefused(client).catch((error) => assert.ok(isConnectionLost(error), error)),
      ),
    );
    await eventually('comments to flow', () => ledger.acknowledged.length >= 500);
    await Promise.all([node.shutDown(), ...posters]);

    await node.restart();
    ledger.check(await history(anonymous(node), 'video'));
  });

  it('is not held up for good by clients that neither read nor finish sending', async (t) => {
    const node = await testNode(t, {set: {'limits.stall_time': '1h', 'limits.request_time': '1h'}});
    (await dial(node)).write('GET /hea');
    (await watchBothWays(node, 'comments/video')).forEach((viewer) => viewer.stall());
    await postMany(await connectAs(node, 'author'), 'video', 800, LARGEST_MESSAGE);
    await node.shutDown();
  });
});
