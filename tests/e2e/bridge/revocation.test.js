import assert from 'node:assert/strict';
import {rm} from 'node:fs/promises';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {post, range} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {allPages} from '../support/parking.js';
import {run} from '../support/program.js';
import {connect, connectAs} from '../support/socket.js';
import {listen} from '../support/sse.js';

const TOPIC = 'comments/video';

async function revoke(node, user) {
  const reply = await signedIn(node, 'admin', 'admin').post(
    `/admin/revocations/${encodeURIComponent(user)}`,
  );
  return Date.parse(expectStatus(reply, 200).revokedAt) / 1000;
}

const tryOut = (node, token) => withToken(node, token).get('/info');
const expectRevoked = (reply, detail) => expectProblem(reply, 401, 'token_revoked', detail);

describe('a revocation', () => {
  it("refuses the user's earlier tokens and tickets, and no others", async (t) => {
    const node = await testNode(t);
    const user = 'idp|Zoë/1';
    const earlier = node.token({user, iat: Date.now() / 1000});
    const {ticket} = expectStatus(await withToken(node, earlier).post('/tickets'), 201);
    const at = await revoke(node, user);

    expectRevoked(await tryOut(node, earlier));
    expectRevoked(await tryOut(node, node.token({user, iat: at})));
    expectRevoked(await tryOut(node, node.token({user})), /iat/);
    expectRevoked(await anonymous(node).get(`/events/${TOPIC}?ticket=${ticket}`));
    expectStatus(await tryOut(node, node.token({user: 'another'})), 200);

    const later = (await run(['token', '--user', user])).stdout.trim();
    const again = expectStatus(await withToken(node, later).post('/tickets'), 201);
    await listen(node, `${TOPIC}?ticket=${again.ticket}`);
    const command = (...words) => run(['console', '--url', node.url, ...words]);
    assert.equal((await command('revoke', user)).code, 0);
    expectRevoked(await tryOut(node, later));
    assert.ok((await command('revocations')).stdout.includes(user));
  });

  it("closes the user's connections on every thread, and no others", async (t) => {
    const node = await testNode(t, {threads: 2});
    const token = node.token({user: 'author'});
    const [upgraded, signed, other] = [
      await connect(node, {token}),
      await connect(node),
      await connectAs(node, 'other'),
    ];
    expectStatus(await signed.ask({auth: token}), 200);
    const {ticket} = expectStatus(await signed.post('/tickets'), 201);
    const streams = [
      await listen(node, TOPIC, {token}),
      await listen(node, `${TOPIC}?ticket=${ticket}`),
    ];
    const bystander = await listen(node, TOPIC);

    await revoke(node, 'author');
    const late = upgraded.post('/comments/video', {message: 'too late'});
    await late.then(expectRevoked, (error) => assert.match(error.message, /closed: 1008/));
    for (const socket of [upgraded, signed]) assert.equal(await socket.closed(), 1008);
    for (const stream of streams) assert.equal((await stream.ended()).code, 'token_revoked');
    assert.equal((await post(other, 'video')).id, 1);
    await bystander.take(1);
  });

  it('outlasts a crash, and the loss of the copy, among thousands', async (t) => {
    const node = await testNode(t);
    const admin = await connectAs(node, 'admin', 'admin');
    const users = range(1, 2100).map((n) => `user-${n}`);
    await Promise.all(users.map((user) => admin.post(`/admin/revocations/${user}`)));
    await node.kill();
    await rm(join(node.data, 'DECREES'), {force: true});
    await node.restart();
    for (const user of [users[0], users.at(-1)])
      expectRevoked(await tryOut(node, node.token({user})));
    const listed = await allPages(signedIn(node, 'admin', 'admin'), '/admin/revocations?');
    assert.deepEqual(
      listed.map(({userId}) => userId),
      users.sort(),
    );
  });

  it('is not undone by a guest who signs in again with the same key', async (t) => {
    const node = await testNode(t, {set: {'auth.guests': true}});
    const signIn = () => anonymous(node).post('/session', {name: 'Guest'}, {key: 'k'.repeat(22)});
    await revoke(node, expectStatus(await signIn(), 201).userId);
    expectProblem(await signIn(), 403, 'forbidden', /revoked/);
  });
});
