import assert from 'node:assert/strict';
import {it} from 'node:test';
import {testCluster} from '../../support/fixtures.js';
import {eventually} from '../../support/wait.js';
import {runTrial} from './trial.js';

const holds = (shards, {name}) => shards.some(({inSync}) => inSync.includes(name));

function expectNoFailure({comments, mutes, reads}) {
  const failed = [...comments, ...mutes].filter(
    ({end, outcome, isRetried}) => end && (outcome !== 'acknowledged' || isRetried),
  );
  const told = [...failed, ...reads.filter(({stale}) => stale)].map(
    ({node, outcome = 'stale'}) => `${node.name}: ${outcome}`,
  );
  assert.deepEqual(told, []);
}

// n4 takes the place of n1, which is drained. n5 takes that of n2, which dies.
const CHANGES = {
  async 'a node joins'({cluster, load}) {
    const node = await cluster.add();
    await load.progress(cluster.nodes);
    assert.ok(holds((await cluster.status()).shards, node));
    expectNoFailure(load);
  },

  async 'a node is drained and removed'({cluster, load}) {
    const [node] = cluster.nodes;
    await cluster.rows(`drain ${node.name}`);
    await cluster.seesNode(node, {state: 'drained'});
    await load.progress(cluster.nodes);
    expectNoFailure(load);
    await node.shutDown();
    await cluster.rows(`remove ${node.name}`);
  },

  async 'a node stays down, and is replaced'({cluster}) {
    const [node] = cluster.healthy;
    await cluster.add();
    await node.kill();
    await eventually(`the shards of ${node.name} to be copied`, async () => {
      const {shards} = await cluster.status();
      return !holds(shards, node) && shards.every(({inSync}) => inSync.length === 3);
    });
    await cluster.rows(`remove ${node.name}`);
  },
};

it('a cluster under load keeps its word while its nodes are replaced', async (t) => {
  const cluster = await testCluster(t, {set: {'cluster.replace_after': '1s'}});
  await runTrial(t, cluster, Object.entries(CHANGES));
});
