// Every caller tries every route and topic, over every transport. Each answer must be the one that
// the table promises, and be as /openapi.json describes it.
import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {describedBy} from '../support/description.js';
import {expectStatus} from '../support/expect.js';
import {withToken} from '../support/http.js';
import {startNode} from '../support/node.js';
import {connect} from '../support/socket.js';
import {listen} from '../support/sse.js';
import {CALLERS, refusalFor, REVOKED} from './callers.js';
import {PRIVATE, ROUTES, TOPICS} from './table.js';
import {OURS, Things} from './things.js';

const SETTINGS = {
  services: 'live,parking,judge,paste',
  'auth.guests': true,
  'parking.bookings_per_user': 1000,
};

const nothing = () => ({});
const operationOf = (stream) => `GET /events/${stream}/{id}`;

/** A node with all services, and a WebSocket for each caller. */
class Trial {
  #sockets = new Map();

  async start(set) {
    this.node = await startNode({set: {...SETTINGS, ...set}});
    this.description = await describedBy(this.node);
    this.things = await Things.on(this.node);
    expectStatus(await this.things.admin.post(`/admin/revocations/${REVOKED.name}`), 200);
    for (const caller of CALLERS.filter(({refusal}) => !refusal)) {
      this.#sockets.set(caller, await connect(this.node, {token: caller.token}));
    }
  }

  async route(caller, [name, access, status, request = nothing]) {
    const [method, template] = name.split(' ');
    const http = withToken(this.node, caller.token);
    for (const client of [http, this.#sockets.get(caller)].filter(Boolean)) {
      const {query, body, raw, ...given} = await request(this.things);
      const filled = template.replace(/\{(\w+)\}/g, (_, parameter) => given[parameter] ?? OURS);
      const path = query ? `${filled}?${query}` : filled;
      const length = body && {'content-length': Buffer.byteLength(JSON.stringify(body))};
      const sent = client === http ? {body, raw, headers: length} : {body: body ?? raw};
      const reply = await client.send(method, path, sent);

      this.#expect(caller, reply, refusalFor(caller, access, given) ?? {status});
      assert.equal(this.description.find(method, path), name);
      this.description.checkRequest(name, path, body);
      if (client === http) this.description.check(method, path, reply);
    }
  }

  async topic(caller, [stream, access, request = nothing]) {
    const {id = OURS, ...given} = await request(this.things);
    const topic = `${stream}/${id}`;
    const refusal = refusalFor(caller, access, given);
    const socket = this.#sockets.get(caller);
    if (refusal) {
      const reply = await withToken(this.node, caller.token).get(`/events/${topic}`);
      this.#expect(caller, reply, refusal);
      this.description.check('GET', `/events/${topic}`, reply);
      if (socket) this.#expect(caller, await socket.ask({subscribe: topic}), refusal);
      return;
    }
    const streams = [
      await socket.subscribe(topic, 0),
      await listen(this.node, `${topic}?after=0`, {token: caller.token}),
    ];
    if (caller.token) {
      const {ticket} = expectStatus(await socket.post('/tickets'), 201);
      streams.push(await listen(this.node, `${topic}?after=0&ticket=${ticket}`));
    }
    for (const one of streams) {
      for (const event of await one.take(1))
        this.description.checkEvent(operationOf(stream), event);
      one.response?.destroy();
    }
  }

  #expect({name}, reply, {status, code}) {
    const over = reply.headers ? 'HTTP' : 'the WebSocket';
    const what = `${name}, over ${over}, got ${reply.status} ${JSON.stringify(reply.body)}`;
    assert.equal(reply.status, status, what);
    if (code && reply.text !== '') assert.equal(reply.body.code, code, what);
  }
}

/** Declares a test for each row, and gives their trial. */
function tryRows(set, routes, topics) {
  const trial = new Trial();
  before(() => trial.start(set));
  after(() => trial.node?.stop());
  for (const row of routes) {
    it(`${row[0]} is for ${row[1]}`, () =>
      Promise.all(CALLERS.map((one) => trial.route(one, row))));
  }
  for (const row of topics) {
    it(`the topic ${row[0]} is for ${row[1]}`, () =>
      Promise.all(CALLERS.map((one) => trial.topic(one, row))));
  }
  return trial;
}

describe('access', () => {
  const trial = tryRows({}, ROUTES, TOPICS);

  it('has a row for every route and topic, with the access that it declares', () => {
    const declared = [...trial.description.operations].map(([name, one]) => [
      name,
      one['x-access'],
    ]);
    assert.deepEqual(Object.fromEntries(declared), {
      'GET /ws': 'any',
      ...Object.fromEntries(ROUTES),
      ...Object.fromEntries(TOPICS.map(([stream, access]) => [operationOf(stream), access])),
    });
  });

  it('to a WebSocket needs no token, but a token that is given must be good', async () => {
    const socket = await connect(trial.node);
    for (const {token, refusal} of CALLERS.filter((caller) => caller.refusal)) {
      assert.equal((await socket.ask({auth: token})).body.code, refusal);
      await assert.rejects(connect(trial.node, {token}), ({reply}) => reply.body.code === refusal);
    }
  });
});

describe('access with private comments and pastes', () => {
  const narrowed = (rows) =>
    rows
      .filter(([name]) => PRIVATE.names.includes(name))
      .map(([name, , ...rest]) => [name, 'user', ...rest]);
  tryRows(PRIVATE.set, narrowed(ROUTES), narrowed(TOPICS));
});
