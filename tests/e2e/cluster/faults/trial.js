// Puts a cluster under load through faults, and checks it after each.
import assert from 'node:assert/strict';
import {post} from '../../support/comments.js';
import {expectStatus} from '../../support/expect.js';
import {anonymous, signedIn} from '../../support/http.js';
import {seededRandom} from '../../support/random.js';
import {eventually} from '../../support/wait.js';
import {checkCopy, checkRecord} from './checker.js';
import {Workload} from './workload.js';

/** The entries of `usual`. With ODEON_LONG=N, those of `further` too, N times over. */
export function planFaults(usual, further) {
  if (!process.env.ODEON_LONG) return Object.entries(usual);
  return Array(Number(process.env.ODEON_LONG) || 1)
    .fill(Object.entries({...usual, ...further}))
    .flat();
}

/** `faults` is a list of `[name, inflict]`. The cluster ends with no node running. */
export async function runTrial(t, cluster, faults) {
  const random = seededRandom(t);
  const kept = {};
  try {
    for (const [name, inflict] of faults) {
      const [victim, since] = [random.pick(cluster.healthy), performance.now()];
      const record = await underLoad(cluster, random, (load) =>
        inflict({cluster, load, victim, random}),
      ).catch((error) => {
        throw new Error(`In "${name}", with ${victim.name} as the victim`, {cause: error});
      });
      t.diagnostic(`${name}: ${summarize(record)} in ${Math.round(performance.now() - since)} ms`);
      Object.assign(kept, record.kept);
    }
    await checkCopies(cluster, kept);
  } catch (error) {
    await cluster.kill(); // It is in no state to hand shards over.
    throw error;
  }
}

/** Gives the record, once it has been checked. */
export async function underLoad(cluster, random, inflict, tickMs) {
  const load = new Workload(cluster.nodes, random, tickMs);
  try {
    await load.progress(cluster.healthy);
    await inflict(load);
    await cluster.settled();
    await load.progress(cluster.healthy);
    await load.quiet();
    await nothingPending(cluster);
    const record = await load.record();
    checkRecord(record);
    return record;
  } finally {
    load.close();
  }
}

export async function nothingPending(cluster) {
  for (const node of cluster.healthy) {
    await eventually(`the pending writes of ${node.name}`, async () => {
      const {nodes} = await cluster.status(node);
      return nodes.find(({name}) => name === node.name).pending === 0;
    });
  }
}

function summarize({comments, mutes, reads}) {
  const counts = {acknowledged: 0, pending: 0, refused: 0, unknown: 0};
  for (const {outcome} of [...comments, ...mutes]) counts[outcome]++;
  const writes = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
  const stale = reads.filter((read) => read.stale).length;
  return `${writes.join(', ')}; ${reads.length - stale} strong and ${stale} stale reads`;
}

// A node that reaches no other answers from its own copy. Each in turn is the only one to run.
async function checkCopies(cluster, kept) {
  const nodes = cluster.healthy;
  const videos = Object.keys(kept);
  // A backup applies an entry once it hears that it is committed, as it does with the next one.
  for (const video of videos) await post(signedIn(nodes[0], 'author'), video);

  await cluster.etcd.kill();
  for (const node of nodes) node.freeze();
  for (const node of nodes) {
    node.thaw();
    const check = async (video) => {
      const {comments} = kept[video];
      checkCopy(node, await ownCopy(node, video, comments.length), comments);
    };
    await Promise.all(videos.map(check));
    await node.kill();
  }
}

async function ownCopy(node, video, count) {
  const pageSize = 1000;
  const readPage = async (_, page) => {
    const path = `/comments/${video}?since=${page * pageSize}&pageSize=${pageSize}`;
    const {items, stale} = expectStatus(await anonymous(node).get(path), 200);
    assert.equal(stale, true, `${node.name} gave a strong read with no other node to confirm it`);
    return items;
  };
  return (await Promise.all(Array.from({length: Math.ceil(count / pageSize)}, readPage))).flat();
}
