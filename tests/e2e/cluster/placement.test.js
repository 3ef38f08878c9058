import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, history, post} from '../support/comments.js';
import {expectProblem} from '../support/expect.js';
import {testCluster} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {watch} from '../support/viewers.js';
import {eventually} from '../support/wait.js';

const readiness = async (node) => (await anonymous(node).get('/readyz')).status;
const namesIn = async (cluster) => (await cluster.status()).nodes.map(({name}) => name);

describe('placement', () => {
  it('gives an edge node no shard, and a data node no client', async (t) => {
    const set = {services: 'live,judge,parking,paste', 'cluster.roles': 'data'};
    const cluster = await testCluster(t, {nodes: 2, set});
    const edge = await cluster.add({set: {'cluster.roles': 'edge'}});
    const viewer = await watch(edge, 'comments/video');
    const comment = await post(signedIn(edge, 'author'), 'video');
    assert.deepEqual(await viewer.take(1), [eventOf(comment)]);
    assert.deepEqual(await history(anonymous(edge), 'video'), [comment]);
    expectProblem(await anonymous(cluster.nodes[0]).get('/comments/video'), 404, 'not_found');

    const {nodes, shards} = await cluster.status(edge);
    assert.deepEqual(
      nodes.map(({roles}) => roles),
      [['data'], ['data'], ['edge']],
    );
    for (const {inSync} of shards) assert.deepEqual([...inSync].sort(), ['n1', 'n2']);
  });

  it("spreads each shard's replicas over the zones", async (t) => {
    const cluster = await testCluster(t, {nodes: 0});
    const zones = {n1: 'a', n2: 'a', n3: 'b', n4: 'c'};
    for (const [name, zone] of Object.entries(zones)) {
      await cluster.newNode({set: {'cluster.zone': zone, 'cluster.found': name === 'n1'}});
    }
    await cluster.restart();
    const {nodes, shards} = await cluster.status();
    for (const {inSync} of shards) {
      assert.deepEqual(inSync.map((name) => zones[name]).sort(), ['a', 'b', 'c']);
    }
    for (const {name, primaries} of nodes) assert.ok(primaries > 0, `${name} leads no shard`);
  });

  it('empties a drained node, which goes on answering, and fills it on undrain', async (t) => {
    const cluster = await testCluster(t);
    const [, node] = cluster.nodes;
    const video = await cluster.idOwnedBy(node, 'video');
    const comments = [await post(signedIn(node, 'author'), video)];

    await cluster.rows('drain n2');
    await cluster.seesNode(node, {state: 'drained', primaries: 0, replicas: 0});
    assert.equal(await readiness(node), 503);
    comments.push(await post(signedIn(node, 'author'), video));
    await node.restart();
    await cluster.seesNode(node, {state: 'drained', up: true});

    await cluster.rows('undrain n2');
    await eventually('n2 to be ready', async () => (await readiness(node)) === 200);
    await eventually('its shard', async () => (await cluster.primaryOf('video', video)) === node);
    await cluster.settled();
    assert.deepEqual(await history(anonymous(node), video), comments);
  });

  it('removes only a node that holds nothing, and gives its name only to a new disk', async (t) => {
    const cluster = await testCluster(t);
    const [, , node] = cluster.nodes;
    assert.equal((await cluster.command('remove n3')).status, 409);
    await cluster.rows('drain n3');
    await cluster.seesNode(node, {state: 'drained'});
    await node.shutDown();
    await cluster.rows('remove n3');
    await eventually('n3 to be forgotten', async () => !(await namesIn(cluster)).includes('n3'));

    const {code, stderr} = await node.tryToStart();
    assert.notEqual(code, 0);
    assert.match(stderr, /removed/);
    await node.wipe();
    await node.restart();
    await cluster.settled();
    await cluster.seesNode(node, {state: 'up'});
  });
});
