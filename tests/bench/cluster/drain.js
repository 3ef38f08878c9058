// Drains one of four nodes, while clients of all four write and read.

import {connectAs} from '../../e2e/support/socket.js';
import {figure} from '../harness/markdown.js';
import {bothCores, loadCluster, withCluster} from './odeon.js';

const VIDEOS = 1000;
const STORED_COMMENTS = 50_000;
const IN_FLIGHT_FOR_EACH_NODE = 16;

export function measureDrain(run) {
  return withCluster(run, {nodes: 4, cores: bothCores(run)}, async (cluster) => {
    const filling = {videos: VIDEOS, posts: STORED_COMMENTS, 'in-flight': 1024, seconds: 60};
    await loadCluster(run, cluster, cluster.nodes, filling);

    const tally = {requests: 0, failed: 0, slowestMs: 0, isOver: false};
    const sockets = await Promise.all(cluster.nodes.map((node) => connectAs(node, 'author')));
    const clients = Promise.all(
      sockets.flatMap((socket) =>
        Array.from({length: IN_FLIGHT_FOR_EACH_NODE}, () => keepAsking(socket, tally)),
      ),
    );
    const since = performance.now();
    const draining = drain(cluster, cluster.nodes[0]).finally(() => (tally.isOver = true));
    await Promise.all([clients, draining]);

    const {requests, failed, slowestMs} = tally;
    const result =
      `${failed} of ${figure(requests)} requests failed in ` +
      `${figure((performance.now() - since) / 1000)} s; the slowest took ${figure(slowestMs)} ms`;
    return [{measure: 'Draining a node', result, target: 'None fails', isMet: failed === 0}];
  });
}

async function drain(cluster, node) {
  await cluster.rows(`drain ${node.name}`);
  await cluster.seesNode(node, {state: 'drained'});
  await cluster.settled();
}

// No write has a key, and nothing is retried. A 202 or a stale read counts as a failure.
async function keepAsking(socket, tally) {
  while (!tally.isOver) {
    const number = tally.requests++;
    const path = `/comments/v${1 + (Math.floor(number / 2) % VIDEOS)}`;
    const [isWrite, since] = [number % 2 === 0, performance.now()];
    const reply = await (isWrite ? socket.post(path, {message: 'hi'}) : socket.get(path));
    tally.slowestMs = Math.max(tally.slowestMs, performance.now() - since);
    if (reply.status === (isWrite ? 201 : 200) && !reply.body.stale) continue;
    if (tally.failed++ === 0)
      console.error(`drain: ${path} got ${JSON.stringify(reply).slice(-200)}`);
  }
}
