// A cluster as the end-to-end tests start it, pinned, and in the form that the generator takes.

import {join} from 'node:path';
import {startCluster} from '../../e2e/support/cluster.js';
import {runLoad} from '../harness/load.js';
import {figure, percent} from '../harness/markdown.js';
import {Usage} from '../harness/process.js';

/**
 * Gives `use` a settled cluster with three members of etcd, all on the servers' core unless
 * `cores` lists others. Further options are those of `startCluster`.
 */
export async function withCluster({bench, args}, {cores = [bench.serverCore], ...options}, use) {
  const cluster = await startCluster({
    etcdMembers: 3,
    folder: bench.scratch,
    program: join(bench.programs, 'odeon'),
    launcher: ['taskset', '--cpu-list', cores.join()],
    args,
    ...options,
  });
  try {
    return await use(cluster);
  } catch (error) {
    throw new Error(`${error.message}\n${cluster.keepLogs()}`, {cause: error});
  } finally {
    await cluster.kill().finally(() => cluster.stop());
  }
}

export const bothCores = ({bench}) => [bench.serverCore, bench.loadCore];

/** A token for the user whom the generator expects in each comment. */
export const generatorToken = (cluster) => cluster.token({user: 'u1', name: 'Bot'});

/** Runs the generator against `nodes`. The servers' CPU is that of all nodes, without etcd. */
export async function loadCluster(run, cluster, nodes, options, onStart) {
  const servers = cluster.nodes.map((node) => ({
    process: Object.assign(new Usage(node.pid), {alive: true}), // `withCluster` tells of a crash.
    address: node.address,
  }));
  const addresses = nodes.map(({address}) => address);
  const token = generatorToken(cluster);
  return trial(run, 'odeon', {servers, addresses}, {token, ...options}, onStart);
}

/** One trial, which is logged. It fails unless every reply and every event came, and was right. */
export async function trial({bench}, protocol, {servers, addresses}, options, onStart) {
  const outcome = await runLoad(bench, servers, {protocol, ...options}, onStart, addresses);
  const {verdict, detail, acknowledged, seconds, cpu} = outcome;
  const {p50, p99} = outcome.delivered > 0 ? outcome.deliveryMs : outcome.replyMs;
  const plan = Object.entries(options).filter(([name]) => name !== 'token');
  console.error(
    `${protocol} ${plan.map((pair) => pair.join('=')).join(' ')}: ${verdict}, ` +
      `${figure(acknowledged / seconds)}/s, p50 ${figure(p50)} ms, p99 ${figure(p99)} ms; ` +
      `CPU: servers ${percent(cpu.server)}, generator ${percent(cpu.generator)}, ` +
      `other ${percent(cpu.other)}`,
  );
  if (verdict === 'wrong' || verdict === 'missing') throw new Error(`${protocol}: ${detail}`);
  return outcome;
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const residentBytes = (node, field) => new Usage(node.pid).residentBytes(field);
