// How long writes stop when their primary is lost, and whether load alone can depose one.

import {setTimeout as pause} from 'node:timers/promises';
import {connectAs} from '../../e2e/support/socket.js';
import {eventually} from '../../e2e/support/wait.js';
import {figure} from '../harness/markdown.js';
import {PinnedProcess} from '../harness/process.js';
import {bothCores, loadCluster, withCluster} from './odeon.js';

const ROUNDS = 2;
const VIDEOS = 24;
const PROBE_MS = 25;
const SATURATION_SECONDS = 15;
const SPINNERS_FOR_EACH_CORE = 2;
const WATCH_MS = 100;

const KILL = {inflict: (_, node) => node.kill(), undo: (_, node) => node.restart()};
const FREEZE = {inflict: (_, node) => node.freeze(), undo: (_, node) => node.thaw()};
const CUT = {inflict: (cluster, node) => cluster.cutOff(node), undo: (cluster) => cluster.heal()};

// A partition cuts a host off, with its member of etcd.
export const FAILOVERS = [
  {name: 'kill', title: '`kill -9`', seconds: 1, ...KILL},
  {name: 'freeze', title: 'a freeze', seconds: 4, ...FREEZE},
  {name: 'partition', title: 'a partition', seconds: 4, ...CUT},
  {name: 'leader', title: "a partition with etcd's leader", seconds: 4, ...CUT, hasLeader: true},
];

/** Posts to one video at even intervals, whatever the answers. */
class Probe {
  #acknowledged = [];
  #ticker;

  constructor(socket, video) {
    this.socket = socket;
    this.#ticker = setInterval(async () => {
      const sent = performance.now();
      const reply = await socket.post(`/comments/${video}`, {message: 'hi'}).catch(() => ({}));
      if (reply.status === 201) this.#acknowledged.push({sent, answered: performance.now()});
    }, PROBE_MS);
  }

  /** When the first 201 came for a comment sent after `moment`. A 202 does not count. */
  async firstAnswerAfter(moment) {
    const first = () => this.#acknowledged.find(({sent}) => sent > moment);
    return (await eventually('writes to resume', first)).answered;
  }

  close() {
    clearInterval(this.#ticker);
    this.socket.ws.terminate();
  }
}

export function measureFailover(run, fault) {
  return withCluster(run, {network: true, cores: bothCores(run)}, async (cluster) => {
    const times = [];
    for (;;) {
      const {host} = await cluster.etcd.leader();
      const victim = cluster.nodes.find(
        (node) => (node.host === host) === Boolean(fault.hasLeader),
      );
      times.push(await timeFailover(cluster, victim, fault));
      console.error(`${fault.name} of ${victim.name}: ${figure(times.at(-1))} s`);
      if (times.length >= (run.rounds ?? ROUNDS)) break;
      await fault.undo(cluster, victim);
      await cluster.etcd.start();
      await cluster.settled();
    }
    const measure = `Writes resume after ${fault.title}`;
    const result = times.map((seconds) => `${seconds.toFixed(2)} s`).join(', ');
    return [
      {measure, result, target: `${fault.seconds} s`, isMet: Math.max(...times) <= fault.seconds},
    ];
  });
}

/** In seconds, for the slowest of videos that are spread evenly over the three primaries. */
async function timeFailover(cluster, victim, fault) {
  const probes = [];
  const resumedAfter = async (moment) =>
    Math.max(...(await Promise.all(probes.map((probe) => probe.firstAnswerAfter(moment)))));
  try {
    for (let at = 0; at < VIDEOS; at++) {
      const video = await cluster.idOwnedBy(cluster.nodes[at % 3], 'video', `probe${at}`);
      probes.push(new Probe(await connectAs(cluster.others(victim)[at % 2], 'author'), video));
    }
    await resumedAfter(performance.now());
    const before = performance.now();
    await fault.inflict(cluster, victim);
    return ((await resumedAfter(performance.now())) - before) / 1000;
  } finally {
    for (const probe of probes) probe.close();
  }
}

/** Runs the cluster flat out, on cores that it shares with programs that only spin. */
export function measureSaturation(run) {
  const cores = bothCores(run);
  return withCluster(run, {cores}, async (cluster) => {
    const records = async () => (await cluster.status()).shards.map((row) => JSON.stringify(row));
    const [before, changed] = [await records(), new Set()];
    const compare = async () =>
      (await records()).forEach((record, shard) => record !== before[shard] && changed.add(shard));

    const spinners = cores
      .flatMap((core) => Array(SPINNERS_FOR_EACH_CORE).fill(core))
      .map((core) => new PinnedProcess(core, ['sh', '-c', 'while :; do :; done']));
    const seconds = run.seconds ?? SATURATION_SECONDS;
    const options = {videos: 1000, posters: 3, 'in-flight': 1024, seconds};
    const load = loadCluster(run, cluster, cluster.nodes, options);
    try {
      while (!(await Promise.race([load, pause(WATCH_MS)]))) await compare();
    } finally {
      await Promise.all(spinners.map((spinner) => spinner.stop()));
    }
    await compare();

    const {acknowledged} = await load;
    const measure = `Both cores saturated for ${seconds} s`;
    const result = `${changed.size} shards changed, over ${figure(acknowledged)} writes`;
    return [{measure, result, target: 'No false failover', isMet: changed.size === 0}];
  });
}
