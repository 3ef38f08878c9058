import assert from 'node:assert/strict';
import {it} from 'node:test';
import {asAdmin, backUp, restore} from '../support/backups.js';
import {history, post} from '../support/comments.js';
import {expectStatus} from '../support/expect.js';
import {testCluster, testNode} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {enterOwnNetwork} from '../support/network.js';

const skip = enterOwnNetwork();

it('a backup has the writes that are pending on a node', {skip}, async (t) => {
  const cluster = await testCluster(t, {network: true, etcdMembers: 1, nodes: 2});
  const [leader, owner] = cluster.nodes;
  const edge = await cluster.add({set: {'cluster.roles': 'edge'}});
  const video = await cluster.idOwnedBy(owner, 'video');
  const author = signedIn(edge, 'author');
  await post(author, video, 'first');
  cluster.cutOff(edge, [owner]);
  for (const message of ['second', 'third']) {
    expectStatus(await author.post(`/comments/${video}`, {message}), 202);
  }
  const received = Date.now();

  const {folder} = await backUp(t, leader, asAdmin(leader));
  const restored = await testNode(t, {data: await restore(t, folder)});
  const kept = await history(signedIn(restored, 'author'), video);
  assert.deepEqual(
    kept.map(({message}) => message),
    ['first', 'second', 'third'],
  );
  assert.ok(Date.parse(kept[2].createdAt) <= received, 'it does not have its time of receipt');
});
