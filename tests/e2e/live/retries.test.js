import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, idsOf, newVideo, post, range, remove} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {connectAs} from '../support/socket.js';
import {watch} from '../support/viewers.js';

describe('a retry with a key', () => {
  const server = suiteServer({threads: 2});
  const author = () => signedIn(server, 'author');
  const moderator = () => signedIn(server, 'staff', 'moderator');
  const key = 'the-key';

  it('repeats the first answer, and posts nothing more', async () => {
    const video = newVideo();
    const viewer = await watch(server, `comments/${video}`);
    const first = await post(author(), video, 'once', {key});
    assert.deepEqual(await post(author(), video, 'once', {key}), first);
    await post(author(), video, 'next');
    const messages = (await viewer.take(2)).map((event) => event.data.message);
    assert.deepEqual(messages, ['once', 'next']);
  });

  it('is one write when it races the original over both transports', async () => {
    const video = newVideo();
    const clients = [author(), await connectAs(server, 'author')];
    const answers = await Promise.all(
      range(1, 20).map((n) => post(clients[n % 2], video, 'once', {key})),
    );
    for (const answer of answers) assert.deepEqual(answer, answers[0]);
    assert.deepEqual(await history(author(), video), [answers[0]]);
  });

  it('is the same request under a refreshed token', async () => {
    const video = newVideo();
    const first = await post(author(), video, 'once', {key});
    assert.deepEqual(await post(signedIn(server, 'author', 'gate'), video, 'once', {key}), first);
  });

  it('is refused with another body or on another route', async () => {
    const video = newVideo();
    const first = await post(author(), video, 'once', {key});
    const changed = await author().post(`/comments/${video}`, {message: 'other'}, {key});
    expectProblem(changed, 422, 'idempotency_key_reused');
    const deletion = await author().delete(`/comments/${video}/1`, {key});
    expectProblem(deletion, 422, 'idempotency_key_reused');
    assert.deepEqual(await post(author(), video, 'once', {key}), first);
  });

  it('belongs to one user and one video', async () => {
    const [video, other] = [newVideo(), newVideo()];
    await post(author(), video, 'mine', {key});
    assert.equal((await post(signedIn(server, 'viewer'), video, 'mine', {key})).id, 2);
    assert.equal((await post(author(), other, 'elsewhere', {key})).videoId, other);
  });

  it('does not confuse where the user ends and the key begins', async () => {
    const video = newVideo();
    await post(signedIn(server, 'ab'), video, 'hi', {key: 'c'});
    assert.equal((await post(signedIn(server, 'a'), video, 'hi', {key: 'bc'})).id, 2);
  });

  it('repeats a refusal by the video, even once its cause is gone', async () => {
    const video = newVideo();
    const send = () => author().post(`/comments/${video}`, {message: 'hi'}, {key});
    await moderator().put(`/comments/${video}/settings`, {closed: true});
    const refusal = expectProblem(await send(), 409, 'comments_closed');
    await moderator().put(`/comments/${video}/settings`, {closed: false});
    assert.deepEqual(expectStatus(await send(), 409), refusal);
  });

  it('is not held back by slow mode', async () => {
    const video = newVideo();
    await moderator().put(`/comments/${video}/settings`, {slowSeconds: 3600});
    const first = await post(author(), video, 'once', {key});
    assert.deepEqual(await post(author(), video, 'once', {key}), first);
  });

  it('does not repeat a 429, which invites a retry', async () => {
    const video = newVideo();
    await moderator().put(`/comments/${video}/settings`, {slowSeconds: 3600});
    await post(author(), video);
    const early = await author().post(`/comments/${video}`, {message: 'hi'}, {key});
    expectProblem(early, 429, 'slow_mode');
    await moderator().put(`/comments/${video}/settings`, {slowSeconds: 0});
    await post(author(), video, 'hi', {key});
  });

  it('does not undo a later change', async () => {
    const path = `/comments/${newVideo()}/settings`;
    const first = await moderator().put(path, {closed: true}, {key});
    await moderator().put(path, {closed: false});
    assert.deepEqual((await moderator().put(path, {closed: true}, {key})).body, first.body);
    assert.equal((await moderator().get(path)).body.closed, false);
  });

  it('does not bring deleted text back', async () => {
    const video = newVideo();
    const {id} = await post(author(), video, 'regretted', {key});
    await remove(author(), video, id);
    const again = await post(author(), video, 'regretted', {key});
    assert.deepEqual([again.id, again.deleted, again.message], [id, true, undefined]);
    assert.deepEqual(await history(author(), video), []);
  });

  it('takes a key of up to 255 bytes', async () => {
    const video = newVideo();
    for (const client of [author(), await connectAs(server, 'author')]) {
      await post(client, video, 'hi', {key: 'k'.repeat(255)});
      const reply = await client.post(
        `/comments/${video}`,
        {message: 'hi'},
        {key: 'k'.repeat(256)},
      );
      expectProblem(reply, 400, 'invalid_request', /key/i);
    }
  });

  it('differs from a repeat with no key, which posts again', async () => {
    const video = newVideo();
    assert.deepEqual(idsOf([await post(author(), video), await post(author(), video)]), [1, 2]);
  });
});
