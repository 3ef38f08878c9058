import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, post, range} from '../support/comments.js';
import {expectFailure, expectProblem} from '../support/expect.js';
import {testCluster, testNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {SECRET} from '../support/tokens.js';

const VIDEOS = range(1, 20).map((n) => `video-${n}`);

/** A single node that has a comment on each video, and has been shut down. */
async function usedNode(t) {
  const node = await testNode(t);
  const author = signedIn(node, 'author');
  const comments = await Promise.all(VIDEOS.map((id) => post(author, id, 'old', {key: 'old'})));
  await node.shutDown();
  return {node, comments};
}

const histories = async (node) =>
  (await Promise.all(VIDEOS.map((video) => history(anonymous(node), video)))).flat();

describe('founding and joining', () => {
  it('grows a single node into a cluster, whose directory then never serves alone', async (t) => {
    const cluster = await testCluster(t, {nodes: 0});
    const {node: single, comments} = await usedNode(t);
    const founder = await cluster.add({data: single.data, set: {'cluster.found': true}});
    assert.deepEqual(await histories(founder), comments);
    await cluster.add();
    await cluster.add();

    await founder.kill();
    await cluster.seesNode(founder, {up: false, primaries: 0});
    for (const node of cluster.healthy) assert.deepEqual(await histories(node), comments);
    const author = signedIn(cluster, 'author');
    assert.deepEqual(await post(author, VIDEOS[0], 'old', {key: 'old'}), comments[0]);
    assert.equal((await post(author, VIDEOS[0])).id, 2);

    expectFailure(await single.tryToStart(), /cluster/);
  });

  it('has a new node wait for etcd, and then for the founder', async (t) => {
    const cluster = await testCluster(t, {nodes: 0});
    await cluster.etcd.kill();
    const early = await cluster.newNode();
    await early.launch();
    await early.logs(/waiting for etcd/);
    await cluster.etcd.start();
    await early.logs(/--found/);
    const founder = await cluster.newNode({set: {'cluster.found': true}});
    await Promise.all([founder.restart(), early.ready()]);
    await cluster.settled();
    assert.equal((await post(signedIn(early, 'author'), 'video')).id, 1);
  });

  it('refuses a directory that has data of its own, and leaves it as it was', async (t) => {
    const cluster = await testCluster(t, {nodes: 1});
    const {node: single, comments} = await usedNode(t);
    const joiner = await cluster.newNode({data: single.data});
    expectFailure(await joiner.tryToStart(), /cannot be merged/);
    expectFailure(await joiner.tryToStart({set: {'cluster.found': true}}), /cannot be merged/);
    assert.deepEqual(await histories(cluster.nodes[0]), []);

    await single.restart();
    assert.deepEqual(await histories(single), comments);
  });

  it("refuses another cluster's directory", async (t) => {
    const [ours, theirs] = [await testCluster(t, {nodes: 1}), await testCluster(t, {nodes: 2})];
    await post(signedIn(theirs, 'author'), VIDEOS[0]);
    await theirs.kill();
    const stranger = await ours.newNode({data: theirs.nodes[1].data});
    await stranger.restart();
    await stranger.logs(/another cluster/);
    expectProblem(await anonymous(stranger).get('/readyz'), 503, 'unavailable');
    await stranger.kill();
    assert.deepEqual(
      (await ours.status()).nodes.map(({name}) => name),
      ['n1'],
    );
    assert.deepEqual(await histories(ours.nodes[0]), []);
  });

  it('takes a new secret from nodes that know the old one', async (t) => {
    const old = 'the old secret, also longer than 32 bytes';
    const env = {ODEON_AUTH_SECRET: old};
    const cluster = await testCluster(t, {nodes: 0, env});
    const founder = await cluster.newNode({set: {'cluster.found': true}});
    await founder.restart();
    await founder.shutDown();

    env.ODEON_AUTH_SECRET = SECRET;
    expectFailure(await founder.tryToStart(), /secret/);
    env.ODEON_OLD_AUTH_SECRET = old;
    await founder.restart();
    await founder.logs(/secret is changed/);
    delete env.ODEON_OLD_AUTH_SECRET;
    await founder.restart();
    await cluster.add();
    assert.equal((await post(signedIn(cluster, 'author'), VIDEOS[0])).id, 1);
  });

  it('refuses a node with another secret, and says so', async (t) => {
    const cluster = await testCluster(t, {nodes: 1});
    const joiner = await cluster.newNode();
    const env = {ODEON_AUTH_SECRET: 'another secret, also longer than 32 bytes'};
    expectFailure(await joiner.tryToStart({env}), /secret/i);
    assert.equal((await cluster.status()).nodes.length, 1);

    await joiner.restart();
    await cluster.settled();
  });
});
