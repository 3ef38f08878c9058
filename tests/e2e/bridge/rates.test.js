import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, postMany, range} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode, testNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connect, connectAs} from '../support/socket.js';
import {eventually} from '../support/wait.js';

const OTHER_ADDRESS = '127.0.0.2';

const countOf = (replies, status) => replies.filter((reply) => reply.status === status).length;

describe('the request rate', () => {
  const [rate, burst] = [2, 10];
  const slow = {'limits.requests_per_second': rate};
  const node = suiteNode({set: {...slow, 'limits.rate': undefined}});

  /** Sends far too much, and checks that one allowance covered it all. Gives how many passed. */
  async function flood(send, status) {
    const since = Date.now();
    const replies = await Promise.all(range(1, 4 * burst).map(send));
    const most = burst + Math.ceil((rate * (Date.now() - since)) / 1000);
    const passed = countOf(replies, status);
    const least = burst - 1; // Opening a WebSocket is a request too.
    assert.ok(passed >= least && passed <= most, `${passed} passed, not ${least} to ${most}`);
    for (const reply of replies.filter((reply) => reply.status !== status)) {
      expectProblem(reply, 429, 'rate_limited');
    }
    return passed;
  }

  it('is limited for each user over all connections, and a refusal writes nothing', async () => {
    const clients = [signedIn(node, 'author'), await connectAs(node, 'author')];
    const passed = await flood((n) => clients[n % 2].post('/comments/any', {message: 'hi'}), 201);
    assert.equal((await history(signedIn(node, 'viewer'), 'any')).length, passed);
  });

  it('is limited for each address with no token', async () => {
    const clients = [anonymous(node), await connect(node)];
    await flood((n) => clients[n % 2].get('/comments/any'), 200);
    await flood(() => anonymous(node).get('/comments/any', {from: OTHER_ADDRESS}), 200);
    await flood(() => signedIn(node, 'neighbour').get('/comments/any'), 200);
  });

  it('counts subscribing as a request', async () => {
    const socket = await connectAs(node, 'subscriber');
    await flood((n) => socket.ask({subscribe: `comments/video-${n}`}), 200);
  });

  it('recovers by itself', async () => {
    const read = () => signedIn(node, 'hasty').get('/comments/any');
    await flood(read, 200);
    await eventually('a request to pass', async () => (await read()).status === 200);
  });

  it('is not limited when limits.rate is off', async (t) => {
    const set = {...slow, 'limits.guests_per_minute': 1, 'auth.guests': true, 'limits.rate': false};
    const free = await testNode(t, {set});
    await postMany(await connectAs(free, 'author'), 'any', 4 * burst);
    const joining = range(1, 5).map(() => anonymous(free).post('/session', {name: 'Guest'}));
    assert.equal(countOf(await Promise.all(joining), 201), 5);
  });
});

// With one guest a minute, a second guest shows whether two requests have the same address.
describe("a client's address", () => {
  const oneGuest = {'auth.guests': true, 'limits.rate': true, 'limits.guests_per_minute': 1};
  const proxies = {'http.trusted_proxies': ['127.0.0.1', '10.0.0.0/8']};
  const node = suiteNode({set: {...oneGuest, ...proxies}});

  const via = (chain, from) => ({headers: {'x-forwarded-for': chain}, from});
  const join = (server, options) => anonymous(server).post('/session', {name: 'Guest'}, options);
  const expectNew = async (server, options) => expectStatus(await join(server, options), 201);
  const expectSeen = async (server, options) =>
    expectProblem(await join(server, options), 429, 'rate_limited');

  it("is the connection's own by default, whatever a header says", async (t) => {
    const direct = await testNode(t, {set: oneGuest});
    await expectNew(direct, via('192.0.2.1'));
    await expectSeen(direct, via('192.0.2.2'));
    await expectNew(direct, via('192.0.2.1', OTHER_ADDRESS));
  });

  it('is the word of a trusted proxy', async () => {
    await expectNew(node, via('192.0.2.1'));
    await expectNew(node, via('192.0.2.2'));
    await expectSeen(node, via('192.0.2.1'));
  });

  it('is not the word of anyone else', async () => {
    await expectNew(node, via('192.0.2.3', OTHER_ADDRESS));
    await expectSeen(node, via('192.0.2.4', OTHER_ADDRESS));
  });

  it('is the last in the chain that is not a trusted proxy', async () => {
    await expectNew(node, via('192.0.2.5'));
    await expectSeen(node, via('192.0.2.6, 192.0.2.5, 10.1.2.3'));
    await expectSeen(node, via(['192.0.2.6', '192.0.2.5']));
    await expectNew(node, via('192.0.2.5, 192.0.2.6'));
  });

  it("is the proxy's own if the header is missing or unreadable", async () => {
    await expectNew(node);
    await expectSeen(node, via('unknown'));
  });

  it('is its /64 under IPv6', async () => {
    await expectNew(node, via('2001:db8:0:1::1'));
    await expectSeen(node, via('2001:db8:0:1:ffff::2'));
    await expectNew(node, via('2001:db8:0:2::1'));
  });

  it('is the IPv4 address inside a mapped one', async () => {
    await expectNew(node, via('::ffff:192.0.2.7'));
    await expectNew(node, via('::ffff:192.0.2.8'));
    await expectSeen(node, via('192.0.2.7'));
  });

  it('is taken from the upgrade for a WebSocket', async () => {
    const socket = await connect(node, via('192.0.2.9'));
    expectStatus(await socket.post('/session', {name: 'Guest'}), 201);
    await expectSeen(node, via('192.0.2.9'));
  });

  it('comes from the header that http.address_header names', async (t) => {
    const set = {...oneGuest, ...proxies, 'http.address_header': 'X-Real-IP'};
    const custom = await testNode(t, {set});
    const both = (real, forwarded) => ({
      headers: {'x-real-ip': real, 'x-forwarded-for': forwarded},
    });
    await expectNew(custom, both('192.0.2.1', '192.0.2.1'));
    await expectSeen(custom, both('192.0.2.1', '192.0.2.2'));
    await expectNew(custom, both('192.0.2.2', '192.0.2.1'));
  });
});
