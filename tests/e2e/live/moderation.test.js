import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, newVideo, pagesOf, post, range, remove} from '../support/comments.js';
import {expectProblem, expectStatus, expectTime} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connectAs} from '../support/socket.js';
import {watchBothWays} from '../support/viewers.js';
import {eventually} from '../support/wait.js';

describe('moderation', {concurrency: true}, () => {
  const server = suiteServer();
  const author = () => signedIn(server, 'author');
  const moderator = () => signedIn(server, 'staff', 'moderator');

  const tryToPost = (video) => author().post(`/comments/${video}`, {message: 'hi'});
  const postOnceAllowed = (video) =>
    eventually('a comment to be accepted', async () => {
      const {status, body} = await tryToPost(video);
      return status === 201 && body;
    });
  const change = async (video, settings) =>
    expectStatus(await moderator().put(`/comments/${video}/settings`, settings), 200);
  const mute = async (video, user, body = {}) =>
    expectStatus(await moderator().put(`/comments/${video}/mutes/${user}`, body), 200);
  const mutesOf = async (video) => (await pagesOf(moderator(), `/comments/${video}/mutes`)).flat();

  it('is for moderators of all videos or of this one, and for admins', async () => {
    const video = newVideo();
    const routes = [
      ['PUT', 'settings', {closed: false}, 200],
      ['PUT', 'mutes/author', {}, 200],
      ['GET', 'mutes', undefined, 200],
      ['DELETE', 'mutes/author', undefined, 204],
    ];
    const tooLittle = ['gate', `gate:${video}`, `moderator:${video}0`, 'moderator:', 'admin:other'];
    for (const [method, tail, body, status] of routes) {
      const send = (client) => client.send(method, `/comments/${video}/${tail}`, {body});
      expectProblem(await send(anonymous(server)), 401, 'token_required');
      expectProblem(await send(signedIn(server, 'viewer', ...tooLittle)), 403, 'forbidden');
      for (const role of ['moderator', `moderator:${video}`, 'admin']) {
        expectStatus(await send(signedIn(server, 'staff', role)), status);
      }
    }
  });

  it('scopes a role to a video whose id has a colon', async () => {
    const close = (role) =>
      signedIn(server, 'staff', role).put('/comments/site:7/settings', {closed: true});
    expectProblem(await close('moderator:site'), 403, 'forbidden');
    expectStatus(await close('moderator:site:7'), 200);
  });

  it('exempts moderators from mutes, slow mode and closing', async () => {
    const video = newVideo();
    await change(video, {slowSeconds: 3600, closed: true});
    await mute(video, 'staff');
    for (const role of ['moderator', `moderator:${video}`, 'admin']) {
      await post(signedIn(server, 'staff', role), video);
    }
  });

  describe('settings', () => {
    it('start open and at full speed, for anyone to read', async () => {
      const reply = await anonymous(server).get(`/comments/${newVideo()}/settings`);
      assert.deepEqual(expectStatus(reply, 200), {slowSeconds: 0, closed: false});
    });

    it('keep what a change leaves out', async () => {
      const video = newVideo();
      assert.deepEqual(await change(video, {slowSeconds: 5}), {slowSeconds: 5, closed: false});
      assert.deepEqual(await change(video, {closed: true}), {slowSeconds: 5, closed: true});
      assert.deepEqual(await change(video, {slowSeconds: 0}), {slowSeconds: 0, closed: true});
      const reply = await anonymous(server).get(`/comments/${video}/settings`);
      assert.deepEqual(reply.body, {slowSeconds: 0, closed: true});
    });

    it('refuse a bad value by name', async () => {
      for (const [name, values] of [
        ['slowSeconds', [-1, 3601, 1.5, '5']],
        ['closed', ['yes', 1]],
      ]) {
        for (const value of values) {
          const reply = await moderator().put('/comments/any/settings', {[name]: value});
          expectProblem(reply, 400, 'invalid_request', new RegExp(name));
        }
      }
    });

    it('have a topic: the current value, then newer ones', async () => {
      const video = newVideo();
      const topic = `comment-settings/${video}`;
      const early = await watchBothWays(server, topic);
      for (const viewer of early) await viewer.showing({slowSeconds: 0, closed: false});
      await change(video, {slowSeconds: 5});
      await change(video, {closed: true});
      for (const viewer of early) await viewer.showing({slowSeconds: 5, closed: true});

      for (const late of await watchBothWays(server, topic, {after: 0})) {
        const [{type, data}] = await late.take(1);
        assert.deepEqual({type, data}, {type: 'settings', data: {slowSeconds: 5, closed: true}});
      }
    });
  });

  describe('closing', () => {
    it('refuses comments until they are reopened, and leaves no gap', async () => {
      const video = newVideo();
      await change(video, {closed: true});
      expectProblem(await tryToPost(video), 409, 'comments_closed');
      await change(video, {closed: false});
      assert.equal((await post(author(), video)).id, 1);
    });

    it('leaves reading and deleting open', async () => {
      const video = newVideo();
      const comment = await post(author(), video);
      await change(video, {closed: true});
      assert.deepEqual(await history(anonymous(server), video), [comment]);
      await remove(author(), video, comment.id);
    });
  });

  describe('slow mode', () => {
    it('holds each user apart, says for how long, and can be turned off', async () => {
      const video = newVideo();
      await change(video, {slowSeconds: 3600});
      await post(author(), video);
      const {retryAfter} = expectProblem(await tryToPost(video), 429, 'slow_mode');
      assert.ok(retryAfter > 3000 && retryAfter <= 3600, `retryAfter is ${retryAfter}`);
      await post(signedIn(server, 'viewer'), video);
      await change(video, {slowSeconds: 0});
      await post(author(), video);
    });

    it('lets one of many simultaneous comments through', async () => {
      const video = newVideo();
      await change(video, {slowSeconds: 3600});
      const replies = await Promise.all(range(1, 10).map(() => tryToPost(video)));
      assert.equal(replies.filter((reply) => reply.status === 201).length, 1);
    });

    it('allows the next comment after the pause, however often it was tried', async () => {
      const video = newVideo();
      await change(video, {slowSeconds: 1});
      const first = await post(author(), video);
      const second = await postOnceAllowed(video);
      assert.ok(Date.parse(second.createdAt) - Date.parse(first.createdAt) >= 1000);
    });
  });

  describe('a mute', () => {
    it('silences one user on one video until it is lifted', async () => {
      const video = newVideo();
      assert.deepEqual(await mute(video, 'author'), {userId: 'author'});
      expectProblem(await tryToPost(video), 403, 'muted');
      await post(author(), newVideo());
      await post(signedIn(server, 'viewer'), video);
      assert.deepEqual(await mutesOf(video), [{userId: 'author'}]);

      expectStatus(await moderator().delete(`/comments/${video}/mutes/author`), 204);
      await post(author(), video);
      assert.deepEqual(await mutesOf(video), []);
    });

    it('says when it ends', async () => {
      const [video, since] = [newVideo(), Date.now()];
      expectTime((await mute(video, 'author', {seconds: 600})).until, {since, seconds: 600});
      expectProblem(await tryToPost(video), 403, 'muted');
    });

    it('ends by itself, unless it was made permanent meanwhile', async () => {
      const video = newVideo();
      await mute(video, 'repeater', {seconds: 1});
      await mute(video, 'repeater');
      const {until} = await mute(video, 'author', {seconds: 1});
      await postOnceAllowed(video);
      // Not the comment's own time: that is when it was received, a moment before it was admitted.
      assert.ok(Date.now() >= Date.parse(until));
      assert.deepEqual(await mutesOf(video), [{userId: 'repeater'}]);
    });

    it('takes any user id, escaped in the path', async () => {
      const [video, user] = [newVideo(), 'provider|ü/7 +?%'];
      assert.deepEqual(await mute(video, encodeURIComponent(user)), {userId: user});
      const reply = await signedIn(server, user).post(`/comments/${video}`, {message: 'hi'});
      expectProblem(reply, 403, 'muted');
    });

    it('refuses a length that is not a positive number of seconds', async () => {
      for (const seconds of [0, -1, 'long']) {
        const reply = await moderator().put('/comments/any/mutes/author', {seconds});
        expectProblem(reply, 400, 'invalid_request', /seconds/);
      }
    });

    it('is listed with the others, 100 at a time', async () => {
      const [video, socket] = [newVideo(), await connectAs(server, 'staff', 'moderator')];
      const users = range(1, 205).map((n) => `user-${n}`);
      await Promise.all(users.map((user) => socket.put(`/comments/${video}/mutes/${user}`, {})));
      const pages = await pagesOf(moderator(), `/comments/${video}/mutes`);
      const sizes = pages.map((page) => page.length);
      assert.deepEqual(sizes, [100, 100, 5]);
      const listed = pages.flat().map((item) => item.userId);
      assert.deepEqual(listed.sort(), users.sort());
    });
  });
});
