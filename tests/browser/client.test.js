import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {WebSocket} from 'ws';
import {startServer} from '../e2e/support/server.js';
import {eventually} from '../e2e/support/wait.js';
import {connect, importLibrary, postMany, range} from './support/library.js';

/**
 * A socket class that hands the first `times` answers with status 201 to `tamper`, which gives
 * the answer to deliver in its place, or nothing.
 */
function tampering(times, tamper) {
  return class extends WebSocket {
    emit(name, data, ...rest) {
      const message = name === 'message' && JSON.parse(data);
      if (message.status !== 201 || times-- <= 0) return super.emit(name, data, ...rest);
      const forged = tamper(message, this);
      return !forged || super.emit(name, Buffer.from(JSON.stringify(forged)), ...rest);
    }
  };
}

function problem(status, code, fields) {
  return ({id}) => ({id, status, body: {status, code, detail: code, ...fields}});
}

function record(client, topic, options) {
  const stream = {seqs: [], starts: 0, pauses: 0, error: null};
  stream.subscription = client.subscribe(topic, {
    onEvent: ({seq}) => stream.seqs.push(seq),
    onStart: () => (stream.starts += 1),
    onPause: () => (stream.pauses += 1),
    onError: (error) => (stream.error = error),
    ...options,
  });
  return stream;
}

describe('The client library', () => {
  let server;
  before(async () => {
    server = await startServer({set: {'live.private': true}});
  });
  after(() => server?.stop());

  async function storedIds(client, video) {
    return (await client.get(`/comments/${video}?since=0&pageSize=1000`)).items.map(({id}) => id);
  }

  it('applies pipelined writes in order, and rejects with the server’s problem', async (t) => {
    const {OdeonError} = await importLibrary(server);
    const client = await connect(t, server, {user: 'user', name: 'Ünïcode ✓'});
    assert.equal(client.user.name, 'Ünïcode ✓');
    const ids = (await postMany(client, 'order', 50)).map(({id}) => id);
    assert.deepEqual(ids, range(1, 50));

    const error = await client.post('/comments/order', {message: ' '}).catch((error) => error);
    assert.ok(error instanceof OdeonError);
    assert.deepEqual([error.status, error.code], [400, 'invalid_request']);
  });

  for (const [name, tamper] of Object.entries({
    'a lost answer': (_, socket) => socket.terminate(),
    'a 504': problem(504, 'outcome_unknown'),
    'a 503': problem(503, 'overloaded', {retryAfter: 0}),
    'a 429': problem(429, 'rate_limited', {retryAfter: 0}),
  })) {
    it(`sends a write again after ${name}, and it applies once`, async (t) => {
      const video = name.replaceAll(' ', '-');
      const client = await connect(t, server, {user: 'user', WebSocket: tampering(2, tamper)});
      assert.equal((await client.post(`/comments/${video}`, {message: 'Once'})).id, 1);
      assert.deepEqual(await storedIds(client, video), [1]);
    });
  }

  it('gives up at once when told to wait for longer than it may', async (t) => {
    const Socket = tampering(1, problem(503, 'unavailable', {retryAfter: 3600}));
    const client = await connect(t, server, {user: 'user', WebSocket: Socket});
    await assert.rejects(client.post('/comments/wait', {message: 'Hi'}), {code: 'unavailable'});
  });

  it('reports an unanswered write as unknown, with a key that makes a retry safe', async (t) => {
    const client = await connect(t, server, {
      user: 'user',
      WebSocket: tampering(1, () => client.close()),
    });
    const body = {message: 'Perhaps'};
    const {code, idempotencyKey} = await client.post('/comments/doubt', body).catch((e) => e);
    assert.equal(code, 'outcome_unknown');

    const next = await connect(t, server, {user: 'user'});
    await next.request('POST', '/comments/doubt', {body, idempotencyKey});
    assert.deepEqual(await storedIds(next, 'doubt'), [1]);
  });

  it('never sends one user’s write as another', async (t) => {
    const client = await connect(t, server, {user: 'first'});
    const posted = client.post('/comments/users', {message: 'By the first'});
    client.setToken(server.token({user: 'second'}));
    await assert.rejects(posted, {code: 'user_changed'});
    const {id, userId} = await client.post('/comments/users', {message: 'By the second'});
    assert.deepEqual([id, userId], [1, 'second']);
  });

  it('fails a request that is too large for the socket, and only that one', async (t) => {
    const client = await connect(t, server, {user: 'user'});
    const huge = client.post('/comments/sizes', {message: 'x'.repeat(66_000)});
    const small = client.post('/comments/sizes', {message: 'x'});
    await assert.rejects(huge, {code: 'too_large'});
    assert.equal((await small).id, 1);
  });

  it('resumes a stream that had no event before its socket broke', async (t) => {
    const poster = await connect(t, server, {user: 'poster'});
    await postMany(poster, 'resume', 5);
    const sockets = [];
    class Recorded extends WebSocket {
      constructor(url) {
        super(url);
        sockets.push(this);
      }
    }
    const client = await connect(t, server, {user: 'viewer', WebSocket: Recorded});
    const stream = record(client, 'comments/resume');

    for (const round of [1, 2, 3]) {
      await eventually('the stream to start', () => stream.starts === round);
      sockets.at(-1).terminate();
      await postMany(poster, 'resume', 100);
    }
    await eventually('the last event', () => stream.seqs.at(-1) === 305);
    assert.deepEqual(stream.seqs, range(6, 305));
  });

  it('keeps a new subscription apart from the one that it replaces', async (t) => {
    const client = await connect(t, server, {user: 'user'});
    await postMany(client, 'again', 200);
    const first = record(client, 'comments/again', {after: 0});
    first.subscription.close();
    const second = record(client, 'comments/again', {after: 150});
    await eventually('the last event', () => second.seqs.at(-1) === 200 || second.error);
    assert.deepEqual([first.seqs, second.seqs, second.error], [[], range(151, 200), null]);
  });

  it('ends a stream that is out of range, or that needs a token', async (t) => {
    const ahead = record(await connect(t, server, {user: 'user'}), 'comments/none', {after: 9});
    const anonymous = record(await connect(t, server), 'comments/none');
    await eventually('both streams to end', () => ahead.error && anonymous.error);
    assert.deepEqual([ahead.error.code, ahead.error.problem.last], ['out_of_range', 0]);
    assert.equal(anonymous.error.code, 'token_required');
  });

  it('resumes a private stream that ended while a refresh kept failing', async (t) => {
    const poster = await connect(t, server, {user: 'poster'});
    let providerIsUp = false;
    const client = await connect(t, server, {
      token: server.token({user: 'viewer', expiresIn: 3}),
      refreshToken: async () => {
        if (!providerIsUp) throw new Error('The provider is down');
        return server.token({user: 'viewer'});
      },
    });
    const stream = record(client, 'comments/late', {after: 0});
    await postMany(poster, 'late', 3);
    await eventually('the token to expire', () => stream.pauses > 0);
    await postMany(poster, 'late', 3);
    const own = client.post('/comments/late', {message: 'Held until there is a token'});
    providerIsUp = true;

    assert.equal((await own).id, 7);
    await eventually('the last event', () => stream.seqs.at(-1) === 7);
    assert.deepEqual(stream.seqs, range(1, 7));
  });

  it('goes on without a token that is refused and cannot be refreshed', async (t) => {
    const refusals = [];
    const client = await connect(t, server, {
      token: server.token({user: 'user', expiresIn: -60}),
      onTokenRefused: ({code}) => refusals.push(code),
    });
    await assert.rejects(client.post('/comments/v', {message: 'Hi'}), {code: 'token_expired'});
    assert.ok((await client.get('/info')).services.includes('live'));
    assert.deepEqual([refusals, client.user], [['token_expired'], null]);
  });
});
