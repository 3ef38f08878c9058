// Runs the program under test: $ODEON_BIN, or else build/odeon.
import {spawn} from 'node:child_process';
import {basename, resolve} from 'node:path';
import {fileURLToPath} from 'node:url';
import {SECRET} from './tokens.js';
import {eventually, within} from './wait.js';

export const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));

export const PROGRAM = resolve(process.env.ODEON_BIN ?? resolve(REPOSITORY, 'build/odeon'));
const READY_LINE = /^Odeon is ready at (\S+)\r?\n/m;

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/**
 * One process, of Odeon unless `program` names another. `launcher` is a command that ends by
 * executing its arguments, as `nice` does.
 */
export class Program {
  stdout = '';
  stderr = '';
  /** `{code, signal}`, once the process has ended. */
  outcome;
  /** Resolves with that. */
  ended;
  #name;
  #child;

  constructor(args, {env = {}, cwd, launcher = [], program = PROGRAM} = {}) {
    const [command, ...rest] = [...launcher, program, ...args];
    this.#name = basename(program);
    this.#child = spawn(command, rest, {
      cwd,
      env: {...process.env, ODEON_AUTH_SECRET: SECRET, ...env},
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    running.add(this.#child);
    this.#child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.#child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.#child.on('error', (error) => (this.stderr += error.message));
    this.ended = new Promise((settle) => {
      this.#child.on('close', (code, signal) => {
        running.delete(this.#child);
        this.outcome = {code, signal};
        settle(this.outcome);
      });
    });
  }

  get pid() {
    return this.#child.pid;
  }

  /** Waits for the ready line, and returns its URL. */
  async ready() {
    try {
      await eventually('the ready line', () => this.outcome || READY_LINE.test(this.stdout));
      if (this.outcome) throw this.failure('did not start');
      return READY_LINE.exec(this.stdout)[1];
    } catch (error) {
      this.#child.kill('SIGKILL');
      throw error;
    }
  }

  signal(name) {
    this.#child.kill(name);
  }

  /** Sends `signal`, if one is given, and waits for the process to end. */
  async end(signal) {
    if (signal) this.#child.kill(signal);
    try {
      return await within('the program to end', this.ended);
    } catch {
      this.#child.kill('SIGKILL');
      throw this.failure('did not end');
    }
  }

  failure(what) {
    const outcome = JSON.stringify(this.outcome ?? 'still running');
    const log = this.stderr.slice(-4000);
    return new Error(`${this.#name} ${what} (${outcome}). Its log ends:\n${log}`);
  }
}

/** Runs a command that ends by itself, and returns `{code, stdout, stderr}`. */
export async function run(args, options) {
  const program = new Program(args, options);
  const {code, signal} = await program.end();
  if (signal) throw program.failure('crashed');
  return {code, stdout: program.stdout, stderr: program.stderr};
}
