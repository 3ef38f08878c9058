// What is measured. Every submission is checked to have been accepted.

import assert from 'node:assert/strict';
import {cpus} from 'node:os';
import {setTimeout as sleep} from 'node:timers/promises';
import {runLoad} from '../harness/load.js';
import {judgeTheUsualWay} from './baseline.js';
import {problem, solutions} from './workload.js';

const IN_FLIGHT = 4;
const LATENCY_SAMPLES = 7;
// Long enough for the next sandbox to have started, and the kernel to have cleared away the last.
const REST_MS = 150;
const COMMENTS = {viewers: 100, rate: 500};
const SPIN_LIMIT_MS = 2000;

let mark = 0;

/** Of the whole machine, with its kernel threads, but for this process; and of one core. */
async function cpuMilliseconds(bench) {
  await sleep(REST_MS);
  const {user, system} = process.cpuUsage();
  const cores = cpus().map(({times}) => times.user + times.nice + times.sys + times.irq);
  const all = cores.reduce((total, busy) => total + busy) - (user + system) / 1000;
  return {all, serverCore: cores[bench.serverCore]};
}

export class JudgeClient {
  constructor(server, token) {
    this.server = server;
    this.token = token;
  }

  async send(method, path, body) {
    const reply = await fetch(`http://${this.server.address}${path}`, {
      method,
      headers: {authorization: `Bearer ${this.token}`},
      body: body && JSON.stringify(body),
    });
    const answer = await reply.json();
    assert.ok(reply.ok, answer.detail);
    return answer;
  }

  async solve(language, id = 'bench', code = solutions[language](++mark)) {
    let check = await this.send('POST', `/problems/${id}/submit`, {language, code});
    while (check.status !== 'done') check = await this.send('GET', `/check/${check.id}?wait=60`);
    assert.equal(check.verdict, 'accepted', check.detail);
  }
}

/** Keeps the queue from running dry until `goesOn` is false. Returns how many were judged. */
async function keepBusy(goesOn, solve) {
  let count = 0;
  const lane = async () => {
    for (; goesOn(); count++) await solve();
  };
  await Promise.all(Array.from({length: IN_FLIGHT}, lane));
  return count;
}

export async function measureLanguage(bench, client, language, seconds) {
  await client.solve(language);
  const latencies = [];
  while (latencies.length < LATENCY_SAMPLES) {
    await sleep(REST_MS);
    const start = performance.now();
    await client.solve(language);
    latencies.push(performance.now() - start);
  }
  latencies.sort((a, b) => a - b);

  const before = await cpuMilliseconds(bench);
  const end = performance.now() + seconds * 1000;
  const count = await keepBusy(
    () => performance.now() < end,
    () => client.solve(language),
  );
  const between = await cpuMilliseconds(bench);
  judgeTheUsualWay(bench, language, ++mark);
  const after = await cpuMilliseconds(bench);
  return {
    count,
    cpuMs: (between.all - before.all) / count,
    baselineCpuMs: after.all - between.all,
    elsewhere: 1 - (after.serverCore - before.serverCore) / (after.all - before.all),
    medianMs: latencies[LATENCY_SAMPLES >> 1],
    worstMs: latencies.at(-1),
  };
}

/** Comments, while every worker runs a solution that needs half of its time limit. */
export async function measureBusyNode(bench, client, commenter, seconds) {
  const testCases = problem.testCases.slice(0, 1);
  await client.send('PUT', '/problems/spin', {...problem, timeLimitMs: SPIN_LIMIT_MS, testCases});
  const spin = `import time
end = time.process_time() + ${SPIN_LIMIT_MS / 2000}
while time.process_time() < end: pass\n`;
  let isLoading = true;
  const [outcome, accepted] = await Promise.all([
    runLoad(bench, [client.server], {
      protocol: 'odeon',
      token: commenter,
      seconds,
      ...COMMENTS,
    }).finally(() => (isLoading = false)),
    keepBusy(
      () => isLoading,
      () => client.solve('python', 'spin', spin + solutions.python(++mark)),
    ),
  ]);
  return {...COMMENTS, outcome, accepted};
}
