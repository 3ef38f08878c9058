import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, history, idsOf, newVideo, post, postMany, range} from '../support/comments.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {connect, connectAs} from '../support/socket.js';
import {TRANSPORTS, watchBothWays} from '../support/viewers.js';

const MOST_COMMENTS = 100_000;

/**
 * Posts from several connections until `stop()`, which gives the last id. One more comment
 * follows all the others, so that a viewer always has something to wait for.
 */
async function pour(server, video) {
  const sockets = await Promise.all(range(1, 3).map((n) => connectAs(server, `author-${n}`)));
  const flow = {newest: 0, isPouring: true};
  const posters = sockets.map(async (socket) => {
    while (flow.isPouring && flow.newest < MOST_COMMENTS) {
      flow.newest = Math.max(flow.newest, ...idsOf(await postMany(socket, video, 4)));
    }
  });
  flow.stop = async () => {
    flow.isPouring = false;
    await Promise.all(posters);
    return (await post(sockets[0], video)).id;
  };
  return flow;
}

for (const threads of [1, 2]) {
  describe(`while comments pour in, with --threads ${threads}`, () => {
    const server = suiteServer({threads});

    it('every viewer sees the order that history keeps', async () => {
      const video = newVideo();
      const pairs = await Promise.all(
        range(1, 4).map(() => watchBothWays(server, `comments/${video}`)),
      );
      const batches = await Promise.all([
        postMany(signedIn(server, 'author'), video, 50),
        ...range(1, 3).map(async (n) => postMany(await connectAs(server, `a${n}`), video, 150)),
      ]);

      const comments = batches.flat().sort((a, b) => a.id - b.id);
      assert.deepEqual(idsOf(comments), range(1, 500));
      assert.deepEqual(await history(anonymous(server), video), comments);
      for (const viewer of pairs.flat()) {
        assert.deepEqual(await viewer.take(500), comments.map(eventOf));
      }
    });

    it('those who join with a cursor get each comment once', async (t) => {
      const [video, random] = [newVideo(), seededRandom(t)];
      const flow = await pour(server, video);
      const joined = [];
      for (let count = 0; count < 24; count++) {
        const after = Math.max(0, flow.newest - random.below(random.pick([1, 30, 3000])));
        const viewer = await random.pick(TRANSPORTS).watch(server, `comments/${video}`, {after});
        joined.push({viewer, after});
      }
      const last = await flow.stop();
      for (const {viewer, after} of joined) {
        await viewer.through(last);
        assert.deepEqual(viewer.seqs, range(after + 1, last));
      }
    });

    it('those who join from now start right after the place that they are told', async () => {
      const video = newVideo();
      const flow = await pour(server, video);
      const viewers = [];
      for (let count = 0; count < 16; count++) {
        const acknowledged = flow.newest;
        viewers.push(await (await connect(server)).subscribe(`comments/${video}`));
        assert.ok(viewers.at(-1).after >= acknowledged, 'it starts before an answered comment');
      }
      const last = await flow.stop();
      for (const viewer of viewers) {
        await viewer.through(last);
        assert.deepEqual(viewer.seqs, range(viewer.after + 1, last));
      }
    });

    it('one who keeps reconnecting gets each comment once', async (t) => {
      const [video, random] = [newVideo(), seededRandom(t)];
      const flow = await pour(server, video);
      const seen = [];
      const reconnect = () =>
        random.pick(TRANSPORTS).watch(server, `comments/${video}`, {after: seen.at(-1) ?? 0});
      for (let visit = 0; visit < 20; visit++) {
        const viewer = await reconnect();
        await viewer.take(random.between(1, 60));
        viewer.drop();
        seen.push(...viewer.seqs);
      }
      const last = await flow.stop();
      const viewer = await reconnect();
      await viewer.through(last);
      assert.deepEqual([...seen, ...viewer.seqs], range(1, last));
    });

    it('one who keeps resubscribing on one connection gets each comment once', async (t) => {
      const [video, random] = [newVideo(), seededRandom(t)];
      const [socket, topic] = [await connect(server), `comments/${video}`];
      const flow = await pour(server, video);
      const seen = [];
      for (let visit = 0; visit < 20; visit++) {
        const stream = await socket.subscribe(topic, seen.at(-1) ?? 0);
        await stream.take(random.below(40));
        await socket.unsubscribe(topic);
        seen.push(...stream.seqs);
      }
      const last = await flow.stop();
      const stream = await socket.subscribe(topic, seen.at(-1) ?? 0);
      await stream.through(last);
      assert.deepEqual([...seen, ...stream.seqs], range(1, last));
      assert.deepEqual(socket.strays, [], 'events came outside a subscription');
    });
  });
}
