import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, post, postMany, remove} from '../support/comments.js';
import {expectProblem} from '../support/expect.js';
import {testServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {watch} from '../support/viewers.js';

const INTERRUPTIONS = {
  'a restart': (server) => server.restart(),
  'kill -9': (server) => server.kill().then(() => server.restart()),
};

for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
  describe(`after ${name}`, () => {
    it('comments and deletions are there, and a viewer resumes', async (t) => {
      const server = await testServer(t);
      const author = signedIn(server, 'author');
      await postMany(author, 'video', 5);
      await remove(author, 'video', 2);
      const kept = await history(author, 'video');
      const events = await (await watch(server, 'comments/video', {after: 0})).take(6);

      await interrupt(server);
      assert.deepEqual(await history(author, 'video'), kept);
      assert.deepEqual(await (await watch(server, 'comments/video', {after: 0})).take(6), events);
      const viewer = await watch(server, 'comments/video', {after: 4});
      await post(author, 'video');
      await viewer.through(7);
      assert.deepEqual(viewer.seqs, [5, 6, 7]);
    });

    it('keys still stand for their first answers', async (t) => {
      const server = await testServer(t);
      const author = signedIn(server, 'author');
      const first = await post(author, 'video', 'once', {key: 'kept'});
      await remove(author, 'video', (await post(author, 'video', 'regretted', {key: 'gone'})).id);

      await interrupt(server);
      assert.deepEqual(await post(author, 'video', 'once', {key: 'kept'}), first);
      assert.equal((await post(author, 'video', 'regretted', {key: 'gone'})).message, undefined);
      const changed = await author.post('/comments/video', {message: 'other'}, {key: 'kept'});
      expectProblem(changed, 422, 'idempotency_key_reused');
      assert.deepEqual(await history(author, 'video'), [first]);
    });

    it('mutes, slow mode and closing still hold', async (t) => {
      const server = await testServer(t);
      const [author, staff] = [signedIn(server, 'author'), signedIn(server, 'staff', 'moderator')];
      await staff.put('/comments/muted/mutes/author', {});
      await staff.put('/comments/closed/settings', {closed: true});
      await staff.put('/comments/slow/settings', {slowSeconds: 3600});
      await post(author, 'slow');

      await interrupt(server);
      const tryToPost = (video) => author.post(`/comments/${video}`, {message: 'hi'});
      expectProblem(await tryToPost('muted'), 403, 'muted');
      expectProblem(await tryToPost('closed'), 409, 'comments_closed');
      expectProblem(await tryToPost('slow'), 429, 'slow_mode');
    });
  });
}
