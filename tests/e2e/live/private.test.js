import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, newVideo, post} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {connect} from '../support/socket.js';
import {listen} from '../support/sse.js';
import {TRANSPORTS, watch} from '../support/viewers.js';

describe('with live.private', {concurrency: true}, () => {
  const server = suiteServer({set: {'live.private': true}});
  const author = () => signedIn(server, 'author');
  const briefToken = () => server.token({user: 'viewer', expiresIn: 3});
  const ticketFor = async (token) =>
    expectStatus(await withToken(server, token).post('/tickets'), 201).ticket;

  it('history and settings need a token', async () => {
    for (const path of ['/comments/any', '/comments/any?since=0', '/comments/any/settings']) {
      expectProblem(await anonymous(server).get(path), 401, 'token_required');
      expectProblem(await (await connect(server)).get(path), 401, 'token_required');
      expectStatus(await signedIn(server, 'viewer').get(path), 200);
    }
  });

  for (const transport of TRANSPORTS) {
    it(`every topic needs a token by ${transport.name}`, async () => {
      for (const topic of ['comments/any', 'viewers/any', 'comment-settings/any']) {
        await transport.watch(server, topic, {token: server.token({user: 'viewer'})});
        expectProblem(await transport.refusal(server, topic), 401, 'token_required');
      }
    });

    it(`a stream by ${transport.name} ends when its token expires`, async () => {
      const video = newVideo();
      const viewer = await transport.watch(server, `comments/${video}`, {token: briefToken()});
      const comment = await post(author(), video);
      const {status, code} = await viewer.ended();
      assert.deepEqual({status, code}, {status: 401, code: 'token_expired'});
      assert.deepEqual(viewer.events, [eventOf(comment)]);
    });
  }

  it('a ticket opens a stream, which ends with the token behind it', async () => {
    const video = newVideo();
    const target = `comments/${video}?ticket=${await ticketFor(briefToken())}`;
    const viewer = await listen(server, target);
    const comment = await post(author(), video);
    assert.deepEqual(await viewer.take(1), [eventOf(comment)]);
    await viewer.ended();
    expectProblem(await anonymous(server).get(`/events/${target}`), 401, 'token_expired');
  });

  it('a stream outlives its first token if `auth` is sent again', async () => {
    const [video, token] = [newVideo(), briefToken()];
    const socket = await connect(server, {token});
    const renewed = await socket.subscribe(`comments/${video}`);
    const lapsing = await watch(server, `comments/${video}`, {token});
    expectStatus(await socket.ask({auth: server.token({user: 'viewer'})}), 200);

    await lapsing.ended();
    const comment = await post(author(), video);
    assert.deepEqual(await renewed.take(1), [eventOf(comment)]);
    assert.equal(renewed.isOver, false);
  });

  it('a connection whose token expired gets nothing, until it signs in and resumes', async () => {
    const [video, socket] = [newVideo(), await connect(server, {token: briefToken()})];
    const topic = `comments/${video}`;
    const lapsed = await socket.subscribe(topic);
    await lapsed.ended();
    const missed = await post(author(), video);
    expectProblem(await socket.ask({subscribe: topic}), 401, 'token_expired');
    expectProblem(await socket.get(`/comments/${video}`), 401, 'token_expired');

    expectStatus(await socket.ask({auth: server.token({user: 'viewer'})}), 200);
    const resumed = await socket.subscribe(topic, lapsed.after);
    assert.deepEqual(await resumed.take(1), [eventOf(missed)]);
    assert.deepEqual(lapsed.events, []);
  });
});
