import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {newVideo, post} from '../support/comments.js';
import {expectProblem, expectStatus, expectTime} from '../support/expect.js';
import {suiteNode, testNode} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {connect} from '../support/socket.js';
import {listen} from '../support/sse.js';

const THIRTY_DAYS = 30 * 24 * 3600;

describe('guests', () => {
  const node = suiteNode({set: {'auth.guests': true}});
  const join = (body, options) => anonymous(node).post('/session', body, options);

  it('are off by default', async (t) => {
    const reply = await anonymous(await testNode(t)).post('/session', {name: 'Guest'});
    expectProblem(reply, 403, 'guests_disabled');
  });

  it('get a token for 30 days, and post under their name', async () => {
    const since = Date.now();
    const {token, userId, name, expiresAt} = expectStatus(await join({name: 'Гость'}), 201);
    assert.equal(name, 'Гость');
    expectTime(expiresAt, {since, seconds: THIRTY_DAYS});
    const comment = await post(withToken(node, token), newVideo());
    assert.deepEqual([comment.userId, comment.name], [userId, name]);
  });

  it('cannot choose their id or a role', async () => {
    const wish = {name: 'Guest', userId: 'staff', sub: 'staff', roles: ['admin']};
    const [one, other] = [(await join(wish)).body, (await join(wish)).body];
    assert.equal(new Set([one.userId, other.userId, 'staff']).size, 3);
    expectProblem(await withToken(node, one.token).get('/comments/any/mutes'), 403, 'forbidden');
  });

  it('need a name that a token can hold', async () => {
    for (const name of [undefined, '', 7, 'n'.repeat(257)]) {
      expectProblem(await join({name}), 400, 'invalid_request', /name/);
    }
  });

  it('need 22 characters in a key, as they have no token', async () => {
    const short = await join({name: 'Guest'}, {key: 'k'.repeat(21)});
    expectProblem(short, 400, 'invalid_request', /22/);
    expectStatus(await join({name: 'Guest'}, {key: 'k'.repeat(22)}), 201);
  });

  it('stay the same user when they retry with a key', async () => {
    const key = 'a-key-of-a-guest-who-tries-twice';
    const first = expectStatus(await join({name: 'Guest'}, {key}), 201);
    assert.equal(expectStatus(await join({name: 'Guest'}, {key}), 201).userId, first.userId);
  });
});

describe('a ticket', () => {
  const settings = {set: {'live.private': true, 'log.level': 'debug'}};
  const node = suiteNode(settings);
  const issue = async (server) =>
    expectStatus(await signedIn(server, 'viewer').post('/tickets'), 201);

  it('opens private streams for 60 s', async () => {
    const since = Date.now();
    const {ticket, expiresAt} = await issue(node);
    expectTime(expiresAt, {since, seconds: 60});
    const viewer = await listen(node, `comments/any?after=0&ticket=${ticket}`);
    await post(signedIn(node, 'author'), 'any');
    await viewer.take(1);
  });

  it('is good for nothing else', async () => {
    const {ticket} = await issue(node);
    const inQuery = await anonymous(node).get(`/comments/any?ticket=${ticket}`);
    expectProblem(inQuery, 401, 'token_required');
    expectProblem(await withToken(node, ticket).get('/comments/any'), 401, 'token_invalid');
    expectProblem(await withToken(node, ticket).post('/tickets'), 401, 'token_invalid');

    const socket = await connect(node, {path: `/ws?ticket=${ticket}`});
    expectProblem(await socket.ask({subscribe: 'comments/any'}), 401, 'token_required');
    expectProblem(await socket.ask({auth: ticket}), 401, 'token_invalid');
  });

  it('cannot be altered, made up or replaced by a token', async () => {
    const {ticket} = await issue(node);
    for (const fake of [ticket.slice(0, -4), `A${ticket}`, 'ticket', node.token()]) {
      const reply = await anonymous(node).get(`/events/comments/any?ticket=${fake}`);
      expectProblem(reply, 401, 'token_invalid');
    }
  });

  it('stays out of the log, as tokens do', async (t) => {
    const own = await testNode(t, settings);
    const [{ticket}, token] = [await issue(own), own.token()];
    await listen(own, `comments/any?ticket=${ticket}`);
    await anonymous(own).get(`/events/gossip/any?ticket=${ticket}`);
    await withToken(own, token).get('/comments/any');
    await own.shutDown();
    assert.ok(!own.log.includes(ticket) && !own.log.includes(token), own.log);
  });
});
