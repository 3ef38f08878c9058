// Runs a suite several times, and prints one report with the spread of each figure.
//
//   node runs.js COUNT SCRIPT [ARGUMENT]...

import {spawnSync} from 'node:child_process';
import {mergeReports} from './spread.js';

const [count, ...command] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(count)) throw new Error('--runs takes a whole number');
const reports = [];
for (let run = 1; run <= Number(count); run++) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  const {status, stdout} = spawnSync(process.execPath, command, {stdio, encoding: 'utf8'});
  console.error(`Run ${run} of ${count}:\n${stdout}`);
  if (status !== 0) process.exit(1);
  reports.push(stdout);
}
console.log(mergeReports(reports));
