import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, LARGEST_MESSAGE, newVideo, post, postMany, range} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {connect, connectAs} from '../support/socket.js';
import {TRANSPORTS, watch, watchBothWays} from '../support/viewers.js';

describe('watching', () => {
  const server = suiteServer({threads: 2});
  const author = () => signedIn(server, 'author');

  for (const transport of TRANSPORTS) {
    describe(`comments by ${transport.name}`, () => {
      it('starts from now without `after`', async () => {
        const video = newVideo();
        await postMany(author(), video, 3);
        const viewer = await transport.watch(server, `comments/${video}`);
        const comment = await post(author(), video);
        assert.deepEqual(await viewer.take(1), [eventOf(comment)]);
      });

      it('replays what follows `after`, and goes on live', async () => {
        const video = newVideo();
        const comments = await postMany(await connectAs(server, 'author'), video, 5);
        const starts = [0, 3, 5];
        const viewers = await Promise.all(
          starts.map((after) => transport.watch(server, `comments/${video}`, {after})),
        );
        comments.push(await post(author(), video));
        for (const [at, viewer] of viewers.entries()) {
          assert.deepEqual(await viewer.through(6), comments.slice(starts[at]).map(eventOf));
        }
      });

      it('takes `after=0` on a video with no comments', async () => {
        const video = newVideo();
        const viewer = await transport.watch(server, `comments/${video}`, {after: 0});
        const comment = await post(author(), video);
        assert.deepEqual(await viewer.take(1), [eventOf(comment)]);
      });

      it('replays a long history of small and large comments', async () => {
        const [video, socket] = [newVideo(), await connectAs(server, 'author')];
        await postMany(socket, video, 2500);
        await postMany(socket, video, 100, LARGEST_MESSAGE);
        const viewer = await transport.watch(server, `comments/${video}`, {after: 0});
        await viewer.through(2600);
        assert.deepEqual(viewer.seqs, range(1, 2600));
      });

      it('refuses an `after` ahead of the stream, and names the range', async () => {
        const video = newVideo();
        await postMany(author(), video, 3);
        const expectRefusal = async () => {
          const reply = await transport.refusal(server, `comments/${video}`, {after: 4});
          const {first, last} = expectProblem(reply, 409, 'out_of_range');
          assert.deepEqual({first, last}, {first: 1, last: 3});
        };
        await expectRefusal();
        await transport.watch(server, `comments/${video}`);
        await expectRefusal(); // Also when the topic already has a subscriber.
      });

      it('refuses an `after` that is not a count', async () => {
        for (const after of [-1, 1.5, 'x']) {
          const reply = await transport.refusal(server, 'comments/any', {after});
          expectProblem(reply, 400, 'invalid_request', /after/);
        }
      });

      it('refuses an unknown topic and a bad video id', async () => {
        expectProblem(await transport.refusal(server, 'gossip/any'), 404, 'not_found');
        const reply = await transport.refusal(server, `comments/${'v'.repeat(129)}`);
        expectProblem(reply, 400, 'invalid_request');
      });

      it('gives nothing of another video', async () => {
        const video = newVideo();
        const viewer = await transport.watch(server, `comments/${video}`);
        await post(author(), `${video}.other`);
        const comment = await post(author(), video);
        assert.deepEqual(await viewer.take(1), [eventOf(comment)]);
      });
    });
  }

  describe('the viewer count', () => {
    it('starts at the current value, whatever `after` says', async () => {
      const video = newVideo();
      for (const counter of await watchBothWays(server, `viewers/${video}`, {after: 99})) {
        const [{topic, type, data}] = await counter.take(1);
        assert.deepEqual([topic, type, data], [`viewers/${video}`, 'viewers', {count: 0}]);
      }
    });

    it('follows those who join, unsubscribe and drop', async () => {
      const video = newVideo();
      const counter = await watch(server, `viewers/${video}`);
      const socket = await connect(server);
      await socket.subscribe(`comments/${video}`);
      const viewers = await watchBothWays(server, `comments/${video}`);
      await counter.showing({count: 3});
      await (await watch(server, `viewers/${video}`)).showing({count: 3});

      expectStatus(await socket.unsubscribe(`comments/${video}`), 200);
      await counter.showing({count: 2});
      viewers.forEach((viewer) => viewer.drop());
      await counter.showing({count: 0});
    });

    it('changes at most four times a second', async () => {
      const [video, since] = [newVideo(), Date.now()];
      const counter = await watch(server, `viewers/${video}`);
      for (let joined = 0; joined < 50; joined++) await watch(server, `comments/${video}`);
      const events = await counter.showing({count: 50});
      const [currentValue, firstChange] = [1, 1];
      const allowed = currentValue + firstChange + Math.ceil((Date.now() - since) / 250);
      assert.ok(events.length <= allowed, `${events.length} counts, where ${allowed} may come`);
    });
  });
});
