// One video, whose viewers are spread evenly over three nodes.

import {createInterface} from 'node:readline';
import {fileURLToPath} from 'node:url';
import {within} from '../../e2e/support/wait.js';
import {figure, percent} from '../harness/markdown.js';
import {PinnedProcess} from '../harness/process.js';
import {loadCluster, residentBytes, sum, withCluster} from './odeon.js';

const TRIAL_SECONDS = 5;
const RATE = 1000;
const VIEWERS = 3000;
const MOST_TRAFFIC_GROWTH = 1.1;

const CROWD_RATE = 10;
const VIEWERS_FOR_EACH_PROCESS = 15_000;
const BYSTANDERS = fileURLToPath(new URL('bystanders.js', import.meta.url));

async function bytesBetweenNodes(cluster) {
  const ownCount = async (node) =>
    (await cluster.status(node)).nodes.find(({name}) => name === node.name).bytesSent;
  return sum(await Promise.all(cluster.nodes.map(ownCount)));
}

function fanOut(run, viewers) {
  return withCluster(run, {}, async (cluster) => {
    const options = {viewers, rate: RATE, seconds: run.seconds ?? TRIAL_SECONDS, 'warm-up': 0.5};
    const before = await bytesBetweenNodes(cluster);
    const outcome = await loadCluster(run, cluster, cluster.nodes, options);
    return {...outcome, bytesEach: ((await bytesBetweenNodes(cluster)) - before) / outcome.posted};
  });
}

export async function measureFanOut(run) {
  const [few, many] = [await fanOut(run, 3), await fanOut(run, VIEWERS)];
  const {p50, p99} = many.deliveryMs;
  return [
    {
      measure: `${figure(VIEWERS)} viewers, ${figure(RATE)} comments a second`,
      result: `p50 ${figure(p50)} ms, p99 ${figure(p99)} ms; ${percent(many.cpu.server)} of a core`,
      target: 'p99 under 200 ms',
      isMet: many.verdict === 'passed',
    },
    {
      measure: 'Traffic between nodes, for each of those comments',
      result: `${figure(many.bytesEach)} bytes; with 3 viewers, ${figure(few.bytesEach)}`,
      target: 'Does not grow',
      isMet: many.bytesEach <= few.bytesEach * MOST_TRAFFIC_GROWTH,
    },
  ];
}

// A process may be limited to 20,000 descriptors, so the generator has only a third of the viewers.
export function measureCrowd(run) {
  const seconds = run.seconds ?? TRIAL_SECONDS;
  const comments = Math.ceil(CROWD_RATE * seconds);
  const viewers = 3 * VIEWERS_FOR_EACH_PROCESS;
  return withCluster(run, {}, async (cluster) => {
    const memory = () => sum(cluster.nodes.map((node) => residentBytes(node)));
    const memoryBefore = memory();
    const groups = [];
    try {
      while (groups.length < 2) {
        groups.push(startBystanders(run, cluster, comments));
        await groups.at(-1).says('started');
      }
      let bytesEach;
      const options = {viewers: VIEWERS_FOR_EACH_PROCESS, rate: CROWD_RATE, seconds};
      const {deliveryMs, cpu} = await loadCluster(run, cluster, cluster.nodes, options, () => {
        bytesEach = (memory() - memoryBefore) / viewers;
      });
      for (const group of groups) await group.says('passed');

      const measure = `${figure(viewers)} viewers, ${CROWD_RATE} comments a second`;
      const result =
        `All ${figure(viewers * comments)} events came; p99 ${figure(deliveryMs.p99)} ms; ` +
        `${percent(cpu.server)} of a core; ${figure(bytesEach / 1000)} KB a viewer`;
      return [{measure, result, target: 'None missing', isMet: true}]; // Else it has thrown.
    } finally {
      await Promise.all(groups.map(({child}) => child.stop()));
    }
  });
}

function startBystanders({bench}, cluster, comments) {
  const args = [VIEWERS_FOR_EACH_PROCESS, comments, ...cluster.nodes.map(({port}) => port)];
  const child = new PinnedProcess(bench.loadCore, [
    process.execPath,
    BYSTANDERS,
    ...args.map(String),
  ]);
  const lines = createInterface({input: child.stdout})[Symbol.asyncIterator]();
  const says = async (word) => {
    const {value} = await within(`further viewers to have ${word}`, lines.next());
    if (value !== word) throw new Error(`Further viewers have not ${word}: ${child.log}`);
  };
  return {child, says};
}
