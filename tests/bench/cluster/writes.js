// Closed loops of comments, each acknowledged once it has three replicas.

import {execFileSync} from 'node:child_process';
import {figure} from '../harness/markdown.js';
import {withJetStream} from './jetstream.js';
import {loadCluster, residentBytes, sum, trial, withCluster} from './odeon.js';

const IN_FLIGHT = [64, 1024];
const TRIAL_SECONDS = 3;
const MANY_VIDEOS = 250_000;
const LONGEST_FILL_SECONDS = 60;

const rateOf = ({acknowledged, seconds}) => acknowledged / seconds;
const microsecondsEach = (outcome) => (1e6 * outcome.cpu.server) / rateOf(outcome);

// One video is written at its primary, as a subject is at its stream's leader. Many are written by
// way of all three nodes, so two thirds of Odeon's writes make a hop that JetStream's do not.
export async function measureWrites(run, videos) {
  const subject = videos === 1 ? 'one video' : `${figure(videos)} videos`;
  const rows = [];
  for (const inFlight of IN_FLIGHT) {
    const seconds = run.seconds ?? TRIAL_SECONDS;
    const options = {videos, posters: 3, 'in-flight': inFlight, seconds};
    const odeon = await withCluster(run, {}, async (cluster) => {
      const nodes = videos === 1 ? [await cluster.primaryOf('video', 'v1')] : cluster.nodes;
      return loadCluster(run, cluster, nodes, options);
    });
    const row = {
      measure: `Writes to ${subject}, ${inFlight.toLocaleString('en-US')} in flight`,
      result: `${figure(rateOf(odeon))}/s, ${figure(microsecondsEach(odeon))} µs of CPU each`,
      target: '2 times JetStream',
    };
    if (run.withPeer) {
      const peer = await withJetStream(run, (nats) => trial(run, 'jetstream', nats, options));
      const ratio = rateOf(odeon) / rateOf(peer);
      row.result += `; ${ratio.toFixed(2)} times JetStream's ${figure(rateOf(peer))}/s`;
      row.isMet = ratio >= 2;
    }
    rows.push(row);
  }
  return rows;
}

/** One comment to each of many videos, for what they cost a node that has a replica of all. */
export function measureVideos(run) {
  return withCluster(run, {}, async (cluster) => {
    const outcome = await loadCluster(run, cluster, cluster.nodes, {
      videos: MANY_VIDEOS,
      posts: MANY_VIDEOS,
      posters: 3,
      'in-flight': 1024,
      seconds: run.seconds ?? LONGEST_FILL_SECONDS,
    });
    const peak = Math.max(...cluster.nodes.map((node) => residentBytes(node, 'VmHWM')));
    const disk = sum(cluster.nodes.map(({data}) => diskBytes(data))) / cluster.nodes.length;
    const result =
      `${figure(rateOf(outcome))}/s, ${figure(microsecondsEach(outcome))} µs of CPU each; ` +
      `each node: at most ${figure(peak / 1e6)} MB of memory, ${figure(disk / 1e6)} MB on disk`;
    return [{measure: `A comment to each of ${figure(outcome.acknowledged)} videos`, result}];
  });
}

const diskBytes = (folder) => parseInt(execFileSync('du', ['--summarize', '--bytes', folder]));
