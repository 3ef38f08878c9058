// `scripts/bench wide`: the time of every route, stream and command, one request at a time.

import * as http from 'node:http';
import * as https from 'node:https';
import {resolve} from 'node:path';
import {Things} from '../../e2e/access/things.js';
import {eventually} from '../../e2e/support/wait.js';
import {describeMachine, setUpBench, syncMilliseconds} from '../harness/machine.js';
import {figure, table} from '../harness/markdown.js';
import {choose, readOptions, someOf} from '../harness/options.js';
import {consoleJobs, programJobs} from './commands.js';
import {routeJobs, streamJobs} from './jobs.js';
import {SCENES} from './scenes.js';

const MOST_TRIES = 15;
const TIME_FOR_TRIES_MS = 100;
const FARTHEST = 12;
// What it takes to build, send and parse an answer, at 100 MB a second.
const MS_PER_BYTE = 1e-5;

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const inMs = (ms) => (ms === undefined ? '' : `${figure(ms)} ms`);

async function timeOnce(job) {
  const act = await job.prepare();
  const began = performance.now();
  const bytes = await act();
  return {ms: performance.now() - began, bytes};
}

async function timeWarm(job) {
  const tries = [];
  const end = performance.now() + TIME_FOR_TRIES_MS;
  do tries.push(await timeOnce(job));
  while (!job.isOnce && tries.length < MOST_TRIES && performance.now() < end);
  return {ms: median(tries.map(({ms}) => ms)), bytes: tries[0].bytes};
}

async function measure(run, scene) {
  const server = await scene.start(run);
  try {
    const things = await Things.on(server);
    await scene.grow?.(server);
    await server.restart();
    server.agent = new (server.ca ? https : http).Agent({keepAlive: true});
    const jobs = [
      ...(await routeJobs(server, things)),
      ...streamJobs(server, things),
      ...consoleJobs(things),
      ...programJobs(run.bench, server),
    ].filter(({name}) => run.only.test(name) || name === 'GET /healthz');
    for (const job of jobs.filter(({isOnce}) => !isOnce)) job.firstMs = (await timeOnce(job)).ms;
    for (const job of jobs) {
      // Sandboxes would share the server's core with the next job.
      await eventually('the judge to finish', async () => {
        const {waiting, running} = (await things.admin.get('/judge/queue')).body;
        return waiting + running === 0;
      });
      Object.assign(job, await timeWarm(job), {scene});
    }
    return jobs;
  } finally {
    await server.stop();
  }
}

/** A job needs a request that does nothing, a sync if it writes, and its answer's bytes. */
function withDistance(jobs, syncMs) {
  const leastMs = jobs.find(({name}) => name === 'GET /healthz').ms;
  return jobs.map((job) => {
    const syncing = job.writes ? syncMs + (job.scene.addedSyncMs ?? 0) : 0;
    return {...job, distance: job.ms / (leastMs + syncing + job.bytes * MS_PER_BYTE)};
  });
}

function summary(byScene) {
  const kinds = {
    'Read, HTTP': ({way, writes}) => way === 'HTTP' && !writes,
    'Read, WebSocket': ({way, writes}) => way === 'WebSocket' && writes === false,
    'Write, HTTP': ({way, writes}) => way === 'HTTP' && writes,
    'Write, WebSocket': ({way, writes}) => way === 'WebSocket' && writes,
    'Stream, WebSocket': ({way, writes}) => way === 'WebSocket' && writes === undefined,
    'Stream, SSE': ({way}) => way === 'SSE',
    Console: ({way}) => way === 'console',
  };
  const row = (title, cell) => [title, ...byScene.map((jobs) => inMs(cell(jobs)))];
  const programs = byScene[0].filter(({isOnce}) => isOnce).map(({name}) => name);
  return table(
    ['The median job', ...byScene.map(([{scene}]) => `\`${scene.name}\``)],
    [
      ...Object.entries(kinds).map(([title, is]) =>
        row(title, (jobs) => median(jobs.filter(is).map(({ms}) => ms))),
      ),
      row('The slowest first call', (jobs) => Math.max(...jobs.map(({firstMs}) => firstMs ?? 0))),
      ...programs.map((name) =>
        row(`\`${name}\``, (jobs) => jobs.find((job) => job.name === name).ms),
      ),
    ],
  );
}

/** Each job once, where it is farthest from what it needs. */
function farthest(jobs) {
  const worst = new Map();
  for (const job of jobs) if (!worst.has(job.name)) worst.set(job.name, job);
  return [...worst.values()].slice(0, FARTHEST);
}

function ranking(byScene, listsAll) {
  const jobs = byScene.flat().filter(({isOnce}) => !isOnce);
  jobs.sort((a, b) => b.distance - a.distance);
  return table(
    ['Job and scene', 'By', 'Warm', 'First after a restart', 'Bytes', 'Times its need'],
    (listsAll ? jobs : farthest(jobs)).map(({name, way, scene, ms, firstMs, bytes, distance}) => [
      ...[`\`${name}\`, \`${scene.name}\``, way],
      ...[inMs(ms), inMs(firstMs), figure(bytes), figure(distance)],
    ]),
  );
}

const options = readOptions('wide', {
  scene: someOf(SCENES),
  only: ['PATTERN', 'Only the jobs whose names match'],
  all: ['', 'List every job, and not only those farthest from what they need'],
  keep: ['DIR', 'Keep the large data there, and use it again in the next run'],
});
const bench = setUpBench(resolve(options.programs));
const run = {bench, only: RegExp(options.only ?? ''), keep: options.keep && resolve(options.keep)};
const byScene = [];
for (const scene of choose(SCENES, options.scene)) {
  console.error(`Measuring: ${scene.name}`);
  byScene.push(withDistance(await measure(run, scene), syncMilliseconds(bench.scratch)));
}
console.log([summary(byScene), ranking(byScene, options.all), describeMachine(bench)].join('\n\n'));
