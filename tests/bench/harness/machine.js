// The machine that a benchmark runs on: its cores, its disk, and what to say of it in a report.

import {execFileSync} from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import {join} from 'node:path';

/**
 * @typedef {object} Bench
 * @property {string} programs The folder with `odeon` and `odeon-load`.
 * @property {string} scratch A folder beside them, since /tmp may be in memory. Removed on exit.
 * @property {number} serverCore
 * @property {number} loadCore
 */

/**
 * Picks two cores, and moves this process to the generator's.
 * @param {string} programs
 * @returns {Bench}
 */
export function setUpBench(programs) {
  const cores = allowedCores();
  const siblings = parseCoreList(
    readLine(`/sys/devices/system/cpu/cpu${cores[0]}/topology/thread_siblings_list`),
  );
  const loadCore = cores.find((core) => !siblings.includes(core)) ?? cores[1];
  if (loadCore === undefined) throw new Error('The benchmark needs two cores');
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', `${loadCore}`, `${process.pid}`]);

  const scratch = fs.mkdtempSync(join(programs, 'bench-'));
  process.on('exit', () => fs.rmSync(scratch, {recursive: true, force: true, maxRetries: 5}));
  return {programs, scratch, serverCore: cores[0], loadCore};
}

/** @param {Bench} bench */
export function describeMachine(bench) {
  const system = /PRETTY_NAME="(.*)"/.exec(fs.readFileSync('/etc/os-release', 'utf8'))?.[1];
  const memory = Math.round(os.totalmem() / 2 ** 30);
  const congestion = readLine('/proc/sys/net/ipv4/tcp_congestion_control');
  return (
    `${os.cpus()[0].model}, ${os.cpus().length} cores, ${memory} GiB; ${system}, ` +
    `Linux ${os.release()}, TCP ${congestion}. ` +
    `\`fdatasync\` takes ${syncMilliseconds(bench.scratch).toFixed(2)} ms.`
  );
}

/**
 * The median time to append 4 KiB to a file and sync it.
 * @param {string} folder
 */
export function syncMilliseconds(folder) {
  const file = fs.openSync(join(folder, 'sync-probe'), 'w');
  const block = Buffer.alloc(4096, 1);
  const times = Array.from({length: 201}, () => {
    const start = performance.now();
    fs.writeSync(file, block);
    fs.fdatasyncSync(file);
    return performance.now() - start;
  });
  fs.closeSync(file);
  return times.sort((a, b) => a - b)[100];
}

function allowedCores() {
  const status = fs.readFileSync('/proc/self/status', 'utf8');
  return parseCoreList(/Cpus_allowed_list:\s*(\S+)/.exec(status)?.[1] ?? '');
}

/** @param {string} list As in `0-3,8`. */
function parseCoreList(list) {
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({length: last - first + 1}, (_, i) => first + i);
  });
}

/** @param {string} path */
function readLine(path) {
  return fs.readFileSync(path, 'utf8').trim();
}
