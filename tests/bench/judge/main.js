// `scripts/bench judge`: Odeon's judge beside the usual design. It counts the CPU time of the whole
// machine, so nothing else should run: the last column shows whether anything did.

import {once} from 'node:events';
import {join, resolve} from 'node:path';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {figure, percent, table} from '../harness/markdown.js';
import {odeonToken, startOdeon} from '../harness/odeon.js';
import {choose, positiveNumber, readOptions, someOf} from '../harness/options.js';
import {JudgeClient, measureBusyNode, measureLanguage} from './measurements.js';
import {problem, solutions} from './workload.js';

const PARTS = [...Object.keys(solutions), 'busy'].map((name) => ({name}));

const HEADER = [
  '',
  'Judged',
  'CPU for each',
  'The usual design',
  'Ratio',
  'Submit to verdict: median, worst',
  'CPU on other cores',
];

function row(language, {count, cpuMs, baselineCpuMs, medianMs, worstMs, elsewhere}) {
  const ms = (value) => `${figure(value)} ms`;
  const ratio = figure(baselineCpuMs / cpuMs);
  const idle = `${ms(medianMs)}, ${ms(worstMs)}`;
  return [language, `${count}`, ms(cpuMs), ms(baselineCpuMs), ratio, idle, percent(elsewhere)];
}

function busyReport({viewers, rate, outcome, accepted}) {
  return (
    `With every worker busy, ${rate} comments a second to ${viewers} viewers: ` +
    `${outcome.verdict}, p99 ${figure(outcome.deliveryMs.p99)} ms. ` +
    `All ${accepted} solutions that needed half their time limit were accepted.`
  );
}

async function main() {
  const options = readOptions('judge', {
    only: someOf(PARTS),
    seconds: ['N', 'How long each is kept busy', '5'],
  });
  const parts = choose(PARTS, options.only).map(({name}) => name);
  const seconds = positiveNumber(options.seconds);

  const bench = setUpBench(resolve(options.programs));
  const settings = ['services=live,judge', 'judge.workers=2'];
  const server = await startOdeon(bench, join(bench.scratch, 'data'), settings);
  const client = new JudgeClient(server, odeonToken(bench, '--role', 'admin'));
  await client.send('PUT', '/problems/bench', problem);
  // A toolkit that is being built must not be counted.
  for (const language of Object.keys(solutions)) await client.solve(language);

  const rows = [];
  for (const language of parts.filter((part) => part in solutions)) {
    rows.push(row(language, await measureLanguage(bench, client, language, seconds)));
    console.error(rows.at(-1).join(', '));
  }
  if (rows.length > 0) console.log(`${table(HEADER, rows)}\n`);
  if (parts.includes('busy')) {
    console.log(
      `${busyReport(await measureBusyNode(bench, client, odeonToken(bench), seconds))}\n`,
    );
  }
  console.log(describeMachine(bench));

  // Unlike a kill, this lets it remove its cgroups.
  process.kill(server.process.pid, 'SIGTERM');
  await once(server.process.stdout.resume(), 'close');
}

main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exit(1);
});
