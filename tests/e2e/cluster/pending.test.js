import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, history, post} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testCluster} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connectAs} from '../support/socket.js';
import {watch} from '../support/viewers.js';

describe('a node that has lost the other two', () => {
  it('reads stale, refuses a mute, and keeps pending comments through kill -9', async (t) => {
    const cluster = await testCluster(t);
    const [, , node] = cluster.nodes;
    const staff = signedIn(node, 'staff', 'moderator');
    const first = await post(staff, 'video', 'first');
    expectStatus(await staff.put('/comments/video/mutes/troll', {}), 200);
    await Promise.all(cluster.others(node).map((other) => other.kill()));
    for (const other of cluster.others(node)) await cluster.seesNode(other, {up: false});

    const [author, troll] = [await connectAs(node, 'author'), await connectAs(node, 'troll')];
    const [read, mute, ...receipts] = await Promise.all([
      anonymous(node).get('/comments/video'),
      staff.put('/comments/video/mutes/author', {}),
      author.post('/comments/video', {message: 'second'}, {key: 'the-key'}),
      author.post('/comments/video', {message: 'third'}),
      author.post('/comments/video', {message: 'second'}, {key: 'the-key'}),
      troll.post('/comments/video', {message: 'refused later'}),
    ]);
    const received = Date.now();
    assert.deepEqual(expectStatus(read, 200), {items: [first], nextCursor: null, stale: true});
    expectProblem(mute, 503, 'unavailable');
    for (const receipt of receipts)
      assert.deepEqual(expectStatus(receipt, 202), {status: 'pending'});
    assert.ok((await cluster.status()).nodes.find(({name}) => name === node.name).pending >= 3);

    await node.kill();
    await cluster.restart();
    const viewer = await watch(cluster.nodes[0], 'comments/video', {after: 0});
    await viewer.through(3);
    await cluster.seesNode(node, {pending: 0});
    const kept = await history(anonymous(node), 'video');
    assert.deepEqual(
      kept.map(({message}) => message),
      ['first', 'second', 'third'],
    );
    assert.deepEqual(viewer.events, kept.map(eventOf));
    assert.ok(Date.parse(kept[2].createdAt) <= received, 'it does not have its time of receipt');
    const again = await post(signedIn(node, 'author'), 'video', 'second', {key: 'the-key'});
    assert.deepEqual(again, kept[1]);
  });
});
