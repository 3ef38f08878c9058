// Child processes that are pinned to a core, can be measured, and never outlive the benchmark.

import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:net';
import {constants} from 'node:os';
import {setTimeout as sleep} from 'node:timers/promises';

const TICKS_PER_SECOND = 100;
const KEPT_LOG_CHARACTERS = 4000;
const START_TIME_MS = 60_000;

/** @type {Set<PinnedProcess>} */
const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill()));
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

/** What a process uses, with all that it starts, as nginx does its worker. */
export class Usage {
  /** @param {number} pid */
  constructor(pid) {
    this.pid = pid;
  }

  cpuSeconds() {
    return this.#sum((pid) => {
      const fields = readProc(`${pid}/stat`).split(') ').at(-1)?.split(' ') ?? [];
      // In user and in system mode: its own, and those of its children that have ended.
      const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
      return ticks / TICKS_PER_SECOND;
    });
  }

  /** @param {'VmRSS' | 'VmHWM'} [field] The resident size now, or at its peak. */
  residentBytes(field = 'VmRSS') {
    const pattern = new RegExp(`${field}:\\s*(\\d+) kB`);
    return this.#sum((pid) => Number(pattern.exec(readProc(`${pid}/status`))?.[1] ?? 0) * 1024);
  }

  /** @param {(pid: string) => number} measure */
  #sum(measure) {
    const children = readProc(`${this.pid}/task/${this.pid}/children`).split(' ').filter(Boolean);
    return [String(this.pid), ...children].reduce((total, pid) => total + measure(pid), 0);
  }
}

export class PinnedProcess extends Usage {
  /** The end of its standard error. */
  log = '';
  #child;
  #closed;

  /**
   * @param {number} core
   * @param {string[]} command
   * @param {Record<string, string>} [env]
   */
  constructor(core, command, env = {}) {
    const child = spawn('taskset', ['--cpu-list', String(core), ...command], {
      env: {...process.env, ...env},
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    super(Number(child.pid));
    this.name = command[0];
    this.#child = child;
    this.stdout = this.#child.stdout;
    this.#child.stderr.on('data', (text) => {
      this.log = (this.log + text).slice(-KEPT_LOG_CHARACTERS);
    });
    running.add(this);
    this.#closed = once(this.#child, 'close').then(() => running.delete(this));
  }

  get alive() {
    return running.has(this);
  }

  /** Sends SIGKILL. */
  kill() {
    try {
      if (this.alive) process.kill(-this.pid, 'SIGKILL');
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ESRCH') throw error;
    }
  }

  async stop() {
    this.kill();
    this.stdout.resume();
    await this.#closed;
  }

  /** @param {() => Promise<boolean>} isReady */
  async waitUntil(isReady) {
    const deadline = performance.now() + START_TIME_MS;
    while (!(await isReady())) {
      if (!this.alive || performance.now() > deadline) {
        throw new Error(`${this.name} did not start:\n${this.log}`);
      }
      await sleep(10);
    }
  }
}

/** @param {string} path Under /proc. That of a process that has ended reads as empty. */
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}
