import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, history, post, postMany, remove} from '../support/comments.js';
import {expectProblem} from '../support/expect.js';
import {testServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connectAs} from '../support/socket.js';
import {TRANSPORTS, watchBothWays} from '../support/viewers.js';
import {eventually} from '../support/wait.js';

const BRIEF = {set: {'live.retention': '1s'}};
const FOREVER = {set: {'live.retention': 'forever'}};

const emptied = (server, video) =>
  eventually(`the comments of ${video} to expire`, async () => {
    const {body} = await anonymous(server).get(`/comments/${video}?pageSize=1`);
    return body.items.length === 0;
  });

describe('retention', {concurrency: true}, () => {
  it('removes comments once they are old, round after round, and never reuses an id', async (t) => {
    const server = await testServer(t, BRIEF);
    for (const id of [1, 2]) {
      const comment = await post(signedIn(server, 'author'), 'video');
      assert.equal(comment.id, id);
      await emptied(server, 'video');
      assert.ok(Date.now() >= Date.parse(comment.createdAt) + 1000, 'it was removed early');
    }
  });

  it('refuses an `after` older than what is kept, but `after=0` replays the rest', async (t) => {
    const server = await testServer(t, BRIEF);
    const author = signedIn(server, 'author');
    await postMany(author, 'video', 3);
    await emptied(server, 'video');
    await server.restart(FOREVER);
    const kept = await post(author, 'video');

    for (const transport of TRANSPORTS) {
      const reply = await transport.refusal(server, 'comments/video', {after: 2});
      const {first, last} = expectProblem(reply, 409, 'out_of_range');
      assert.deepEqual({first, last}, {first: 4, last: 4});
      for (const after of [0, 3]) {
        const viewer = await transport.watch(server, 'comments/video', {after});
        assert.deepEqual(await viewer.take(1), [eventOf(kept)]);
      }
    }
  });

  it('does not replay expired text, though the video was watched all along', async (t) => {
    const server = await testServer(t, BRIEF);
    const author = signedIn(server, 'author');
    await watchBothWays(server, 'comments/video');
    await post(author, 'video', 'expired');
    await emptied(server, 'video');

    const latecomers = await watchBothWays(server, 'comments/video', {after: 0});
    const fresh = await post(author, 'video', 'fresh');
    for (const viewer of latecomers) assert.deepEqual(await viewer.take(1), [eventOf(fresh)]);
  });

  it('does not give expired text to a retry', async (t) => {
    const server = await testServer(t, BRIEF);
    const send = () => post(signedIn(server, 'author'), 'video', 'expired', {key: 'the-key'});
    await send();
    await emptied(server, 'video');
    const again = await send();
    assert.deepEqual([again.id, again.deleted, again.message], [1, true, undefined]);
  });

  it('reaches comments from before it was turned on', async (t) => {
    const server = await testServer(t);
    const author = await connectAs(server, 'author');
    await postMany(author, 'busy', 4500);
    await postMany(author, 'quiet', 2);
    await remove(author, 'quiet', 1);

    await server.restart(BRIEF);
    await emptied(server, 'busy');
    await emptied(server, 'quiet');
    assert.equal((await post(signedIn(server, 'author'), 'busy')).id, 4501);
  });

  it('applies a shorter period to comments that were kept under a longer one', async (t) => {
    const server = await testServer(t, {set: {'live.retention': '30d'}});
    const comment = await post(signedIn(server, 'author'), 'video');
    await server.restart();
    assert.deepEqual(await history(anonymous(server), 'video'), [comment]);
    await server.restart(BRIEF);
    await emptied(server, 'video');
  });

  it('goes on after kill -9', async (t) => {
    const server = await testServer(t, BRIEF);
    await post(signedIn(server, 'author'), 'video');
    await server.kill();
    await server.restart();
    await emptied(server, 'video');
  });
});
