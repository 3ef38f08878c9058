import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, history, newVideo, post, remove} from '../support/comments.js';
import {expectProblem} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {watch, watchBothWays} from '../support/viewers.js';

describe('deleting a comment', () => {
  const server = suiteServer();
  const author = () => signedIn(server, 'author');

  async function expectReplayWithoutText(video) {
    for (const viewer of await watchBothWays(server, `comments/${video}`, {after: 0})) {
      const [gone, kept, deletion] = await viewer.take(3);
      assert.deepEqual(viewer.seqs, [1, 2, 3]);
      assert.deepEqual([gone.type, gone.data.id, gone.data.deleted], ['comment', 1, true]);
      assert.equal(gone.data.message, undefined);
      assert.equal(kept.data.message, 'kept');
      assert.deepEqual([deletion.type, deletion.data], ['deleted', {id: 1}]);
    }
  }

  async function postTwoAndDeleteTheFirst(video) {
    await post(author(), video, 'regretted');
    const kept = await post(author(), video, 'kept');
    await remove(author(), video, 1);
    return kept;
  }

  it('tells viewers, under a seq of its own', async () => {
    const video = newVideo();
    const viewers = await watchBothWays(server, `comments/${video}`);
    const comment = await post(author(), video);
    await remove(author(), video, comment.id);
    const next = await post(author(), video);

    const deletion = {topic: `comments/${video}`, seq: 2, type: 'deleted', data: {id: 1}};
    for (const viewer of viewers) {
      assert.deepEqual(await viewer.take(3), [eventOf(comment), deletion, eventOf(next)]);
    }
  });

  it('takes it out of history', async () => {
    const video = newVideo();
    const kept = await postTwoAndDeleteTheFirst(video);
    assert.deepEqual(await history(anonymous(server), video), [kept]);
  });

  it('replays it without its text', async () => {
    const video = newVideo();
    await postTwoAndDeleteTheFirst(video);
    await expectReplayWithoutText(video);
  });

  it('replays it without its text, though it went out live a moment ago', async () => {
    const video = newVideo();
    const viewers = await watchBothWays(server, `comments/${video}`);
    await postTwoAndDeleteTheFirst(video);
    await Promise.all(viewers.map((viewer) => viewer.through(3)));
    await expectReplayWithoutText(video);
  });

  it('answers the same the second time, with no second event', async () => {
    const video = newVideo();
    const viewer = await watch(server, `comments/${video}`);
    await postTwoAndDeleteTheFirst(video);
    await remove(author(), video, 1);
    await post(author(), video);
    const types = (await viewer.take(4)).map((event) => event.type);
    assert.deepEqual(types, ['comment', 'comment', 'deleted', 'comment']);
  });

  it('is open to moderators of all videos or of this one, and to admins', async () => {
    const video = newVideo();
    for (const role of ['moderator', `moderator:${video}`, 'admin']) {
      await remove(signedIn(server, 'staff', role), video, (await post(author(), video)).id);
    }
    assert.deepEqual(await history(author(), video), []);
  });

  it('is closed to anyone else', async () => {
    const video = newVideo();
    const comment = await post(author(), video);
    const path = `/comments/${video}/${comment.id}`;
    expectProblem(await anonymous(server).delete(path), 401, 'token_required');
    for (const roles of [[], ['gate', 'payments'], ['moderator:another']]) {
      expectProblem(await signedIn(server, 'viewer', ...roles).delete(path), 403, 'forbidden');
    }
    assert.deepEqual(await history(author(), video), [comment]);
  });

  it('finds nothing under an id that is no comment', async () => {
    const video = newVideo();
    await postTwoAndDeleteTheFirst(video);
    const deletionEvent = 3;
    for (const id of [0, deletionEvent, 99]) {
      expectProblem(await author().delete(`/comments/${video}/${id}`), 404, 'not_found');
    }
  });
});
