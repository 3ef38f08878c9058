import assert from 'node:assert/strict';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {history, post, range} from '../support/comments.js';
import {expectStatus} from '../support/expect.js';
import {testCluster, testFolder} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';

const VIDEOS = range(1, 20).map((n) => `video-${n}`);
const ASKS_FOR_RECOVERY = /recover/;

const postToAll = (node) => Promise.all(VIDEOS.map((id) => post(signedIn(node, 'author'), id)));

async function expectHistories(node, ...rounds) {
  for (const [at, video] of VIDEOS.entries()) {
    assert.deepEqual(
      await history(anonymous(node), video),
      rounds.map((round) => round[at]),
    );
  }
}

/** A failover needs etcd, so it shows that the nodes trust theirs again. */
async function failOver(cluster, node) {
  await node.kill();
  await cluster.seesNode(node, {up: false, primaries: 0, replicas: 0});
}

describe('recovery from the loss of etcd', () => {
  it('waits for `recover`, though the founder is started with --found again', async (t) => {
    const cluster = await testCluster(t);
    const before = await postToAll(cluster);
    await cluster.kill();
    await cluster.etcd.wipe();
    await cluster.etcd.start();
    for (const node of cluster.nodes) await node.restart();
    for (const node of cluster.nodes) await node.logs(ASKS_FOR_RECOVERY);
    assert.equal((await anonymous(cluster).get('/readyz')).status, 503);

    await eventually('`recover`', async () => (await cluster.command('recover')).status === 200);
    await cluster.settled();
    const after = await postToAll(cluster);
    await failOver(cluster, cluster.nodes[0]);
    await expectHistories(cluster, before, after);
  });

  it('refuses an older snapshot, which would promote a node that has missed writes', async (t) => {
    const cluster = await testCluster(t);
    const [behind, ...current] = cluster.nodes;
    const snapshot = join(await testFolder(t), 'snapshot');
    await cluster.etcd.saveSnapshot(snapshot);
    await failOver(cluster, behind);
    const missed = await postToAll(cluster);

    await cluster.kill();
    await cluster.etcd.restoreSnapshot(snapshot);
    await cluster.etcd.start();
    for (const node of cluster.nodes) await node.restart();
    for (const node of current) await node.logs(ASKS_FOR_RECOVERY);
    const replies = VIDEOS.map((video) => anonymous(behind).get(`/comments/${video}`));
    for (const {status, body} of await Promise.all(replies)) {
      assert.ok(status === 503 || body.stale, `a strong read gave ${JSON.stringify(body)}`);
    }

    await eventually('`recover`', async () => (await cluster.command('recover')).status === 200);
    await cluster.settled();
    await expectHistories(behind, missed);
  });

  it('goes on meanwhile, and does without a node only by `force`', async (t) => {
    const cluster = await testCluster(t);
    const [gone] = cluster.nodes;
    assert.equal((await cluster.command('recover')).status, 409, 'nothing is lost yet');
    await cluster.etcd.wipe();
    await cluster.etcd.start();
    for (const node of cluster.nodes) await node.logs(ASKS_FOR_RECOVERY);
    const meanwhile = await postToAll(cluster);

    await gone.wipe();
    await cluster.seesNode(gone, {up: false});
    assert.match(expectStatus(await cluster.command('recover'), 409).detail, /n1/);
    await cluster.rows('recover force');
    await failOver(cluster, gone);
    await expectHistories(cluster, meanwhile);
  });
});
