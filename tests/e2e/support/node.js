// One `odeon serve`, which keeps its address and its data over restarts.
import {mkdtemp, readFile, rm} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {freePort} from './ports.js';
import {Program} from './program.js';
import {makeToken} from './tokens.js';

const DEFAULT_SETTINGS = {services: 'live', 'limits.rate': false};

/**
 * Starts a single node. All options may be left out.
 *
 * - `set`: settings by key; `undefined` leaves one to the program.
 * - `threads`, `args`: `--threads`, and further arguments.
 * - `data`: a directory that the caller owns, in place of a temporary one.
 * - `env`, `launcher`: as for `Program`.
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

class Node {
  #scratch;
  #options;
  #settings;
  #program;
  #meantToRun = false;

  constructor(scratch, port, options) {
    this.#scratch = scratch;
    this.#options = options;
    this.#settings = {...DEFAULT_SETTINGS, ...options.set};
    this.port = port;
    this.url = `http://127.0.0.1:${port}`;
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

  async residentBytes() {
    const status = await readFile(`/proc/${this.#program.pid}/status`, 'utf8');
    return Number(/^VmRSS:\s+(\d+) kB/m.exec(status)[1]) * 1024;
  }

  /** Shuts down if it is running, and starts again with `set` laid over its settings. */
  async restart({set} = {}) {
    await this.shutDown();
    Object.assign(this.#settings, set);
    this.#program = new Program(this.#arguments(), this.#options);
    await this.#program.ready();
    this.#meantToRun = true;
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
    this.#meantToRun = false;
    const program = this.#program;
    if (program.outcome) throw program.failure('ended by itself');
    if (!isExpected(await program.end(signal))) throw program.failure(`ended badly on ${signal}`);
  }

  #arguments() {
    const {threads, args = []} = this.#options;
    const settings = Object.entries(this.#settings).filter(([, value]) => value !== undefined);
    return [
      ...['serve', '--data', this.data, '--listen', `127.0.0.1:${this.port}`],
      ...(threads ? ['--threads', String(threads)] : []),
      ...settings.flatMap(([key, value]) => ['--set', `${key}=${value}`]),
      ...args,
    ];
  }
}
