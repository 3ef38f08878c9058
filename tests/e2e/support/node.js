// One `odeon serve`, which keeps its address and its data over restarts.
import {mkdtemp, readFile, rm} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {freePort} from './ports.js';
import {Program, run} from './program.js';
import {makeToken} from './tokens.js';
import {eventually} from './wait.js';

const DEFAULT_SETTINGS = {services: 'live', 'limits.rate': false};

/**
 * Starts a single node. All options may be left out.
 *
 * - `set`: settings by key; `undefined` leaves one to the program.
 * - `threads`, `args`: `--threads`, and further arguments.
 * - `data`: a directory that the caller owns, in place of a temporary one.
 * - `env`, `launcher`, `program`: as for `Program`.
 */
export async function startNode(options = {}) {
  const scratch = await mkdtemp(join(tmpdir(), 'odeon-test-'));
  const node = new Node(scratch, await freePort(), options);
  try {
    await node.restart();
  } catch (error) {
    await rm(scratch, {recursive: true, force: true});
    throw error;
  }
  return node;
}

export class Node {
  /** Counts its starts and stops, to tell whether a connection had a reason to end. */
  changes = 0;
  /** From its ready line until it is stopped. */
  isRunning = false;
  isFrozen = false;
  #scratch;
  #options;
  #settings;
  #program;
  #earlierLogs = '';
  #meantToRun = false;

  constructor(scratch, port, options) {
    this.#scratch = scratch;
    this.#options = options;
    this.#settings = {...DEFAULT_SETTINGS, ...options.set};
    this.port = port;
    this.address = `${options.ip ?? '127.0.0.1'}:${port}`;
    this.url = `http://${this.address}`;
    this.data = options.data ?? join(scratch, 'data');
  }

  /** A token for `{user, name, roles, expiresIn}`, with `expiresIn` in seconds. */
  token(claims) {
    return makeToken(claims);
  }

  /** What the latest process has written to standard error. */
  get log() {
    return this.#program.stderr;
  }

  /** The same, of all its processes. */
  get wholeLog() {
    return this.#earlierLogs + (this.#program?.stderr ?? '');
  }

  /** Waits until the latest process has logged something that matches. */
  async logs(pattern) {
    await eventually(`${pattern} in the log`, () => {
      this.expectNoCrash();
      return pattern.test(this.log);
    });
  }

  get pid() {
    return this.#program.pid;
  }

  /** Fails if the process has ended by itself. */
  expectNoCrash() {
    if (this.#meantToRun && this.#program.outcome) throw this.#program.failure('ended by itself');
  }

  async residentBytes() {
    const status = await readFile(`/proc/${this.#program.pid}/status`, 'utf8');
    return Number(/^VmRSS:\s+(\d+) kB/m.exec(status)[1]) * 1024;
  }

  /** Shuts down if it is running, and starts again with `set` laid over its settings. */
  async restart(options) {
    await this.launch(options);
    await this.ready();
  }

  /** The first half of `restart`, for a node that must wait for something before it serves. */
  async launch({set} = {}) {
    await this.shutDown();
    Object.assign(this.#settings, set);
    this.#earlierLogs = this.wholeLog;
    this.#program = new Program(this.#arguments(this.#settings), this.#options);
    this.#meantToRun = true;
  }

  async ready() {
    await this.#program.ready().catch((error) => {
      this.#meantToRun = false;
      throw error;
    });
    this.isRunning = true;
    this.changes++;
  }

  /** For a start that must be refused, with `set` and `env` for this once. As `run`. */
  tryToStart({set, env} = {}) {
    const options = {...this.#options, env: {...this.#options.env, ...env}};
    return run(this.#arguments({...this.#settings, ...set}), options);
  }

  /** `SIGHUP`. Waits for a line of the log that matches, and is newer than the signal. */
  async reload(pattern) {
    const before = this.log.length;
    this.#program.signal('SIGHUP');
    await eventually(`${pattern} in the log`, () => {
      this.expectNoCrash();
      return pattern.test(this.log.slice(before));
    });
  }

  /** `SIGSTOP`. */
  freeze() {
    this.#program.signal('SIGSTOP');
    this.isFrozen = true;
  }

  thaw() {
    this.#program.signal('SIGCONT');
    this.isFrozen = false;
  }

  /** Kills it, and removes its data. */
  async wipe() {
    await this.kill();
    await rm(this.data, {recursive: true, force: true});
  }

  /** `kill -9`. The data stays for `restart`. */
  async kill() {
    await this.#end('SIGKILL', ({signal}) => signal === 'SIGKILL');
  }

  /** Asks it to exit, and fails unless it exits with 0. The data stays for `restart`. */
  async shutDown(signal = 'SIGTERM') {
    await this.#end(signal, ({code}) => code === 0);
  }

  /** Shuts down and removes the data. Fails if the process has crashed. */
  async stop() {
    try {
      await this.shutDown();
    } finally {
      await rm(this.#scratch, {recursive: true, force: true});
    }
  }

  async #end(signal, isExpected) {
    if (!this.#meantToRun) return;
    this.#meantToRun = this.isRunning = false;
    this.changes++;
    const program = this.#program;
    if (signal !== 'SIGKILL') this.thaw();
    this.isFrozen = false;
    if (program.outcome) throw program.failure('ended by itself');
    if (!isExpected(await program.end(signal))) throw program.failure(`ended badly on ${signal}`);
  }

  #arguments(allSettings) {
    const {threads, args = []} = this.#options;
    const settings = Object.entries(allSettings).filter(([, value]) => value !== undefined);
    return [
      ...['serve', '--data', this.data, '--listen', this.address],
      ...(threads ? ['--threads', String(threads)] : []),
      ...settings.flatMap(([key, value]) => ['--set', `${key}=${value}`]),
      ...args,
    ];
  }
}
