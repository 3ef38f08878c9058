import assert from 'node:assert/strict';
import {it} from 'node:test';
import {create} from '../paste/support.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testCluster} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connectAs} from '../support/socket.js';
import {SECRET} from '../support/tokens.js';

it('a revocation holds on every node: running, down, new, or alone after a restart', async (t) => {
  const cluster = await testCluster(t);
  const expectRevoked = async (node) =>
    expectProblem(await signedIn(node, 'author').get('/info'), 401, 'token_revoked');
  const down = await cluster.add({set: {'cluster.roles': 'edge'}});
  await down.kill();
  const sockets = await Promise.all(cluster.healthy.map((node) => connectAs(node, 'author')));

  const admin = signedIn(cluster.nodes[0], 'operator', 'admin');
  expectStatus(await admin.post('/admin/revocations/author'), 200);
  for (const socket of sockets) assert.equal(await socket.closed(), 1008);
  for (const node of cluster.healthy) await expectRevoked(node);

  for (const node of [down, await cluster.newNode({set: {'cluster.roles': 'edge'}})]) {
    await node.restart();
    await expectRevoked(node);
  }

  await cluster.kill();
  await down.restart();
  assert.match(down.log, /starts with its copy/);
  await expectRevoked(down);
});

it('a retry outlasts a change of secret, on a node that never knew the old one', async (t) => {
  const old = 'the old secret, also longer than 32 bytes';
  const env = {ODEON_AUTH_SECRET: old};
  const cluster = await testCluster(t, {nodes: 0, env, set: {services: 'paste'}});
  const retry = (node) => create(anonymous(node), 'text', {}, {key: 'k'.repeat(22)});
  const founder = await cluster.newNode({set: {'cluster.found': true}});
  await founder.restart();
  const made = await retry(founder);

  Object.assign(env, {ODEON_AUTH_SECRET: SECRET, ODEON_OLD_AUTH_SECRET: old});
  await founder.restart({set: {'auth.trust_old_secret': true}});
  await cluster.settled();
  delete env.ODEON_OLD_AUTH_SECRET;
  const again = await retry(await cluster.add({set: {'cluster.roles': 'edge'}}));
  assert.deepEqual([again.shortlink, again.delete_token], [made.shortlink, made.delete_token]);
});
