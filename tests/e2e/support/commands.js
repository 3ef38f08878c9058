// The program as an operator runs it: in a folder of the test's own, with nothing added to the
// arguments but a free port.
import assert from 'node:assert/strict';
import {mkdir, writeFile} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import {testFolder} from './fixtures.js';
import {Program, run} from './program.js';

export const NO_SECRET = {ODEON_AUTH_SECRET: undefined};

const ANY_PORT = ['--listen', '127.0.0.1:0'];

/** A working directory. `env` is laid over the environment of every command. */
export async function workplace(t, env) {
  const cwd = await testFolder(t);
  return {
    path: (name) => join(cwd, name),

    async write(name, content) {
      await mkdir(dirname(join(cwd, name)), {recursive: true});
      await writeFile(join(cwd, name), content);
    },

    run: (...args) => run(args, {cwd, env}),

    /** For an `odeon serve` that must refuse to start. */
    tryToServe: (...args) => run(['serve', ...ANY_PORT, ...args], {cwd, env}),

    /** Gives `visit` the server's `{url, program}`, then shuts it down. Returns what it returns. */
    async serve(args, visit = () => {}, {listen = ANY_PORT} = {}) {
      const program = new Program(['serve', ...listen, ...args], {cwd, env});
      const url = await program.ready();
      try {
        return await visit({url, program});
      } finally {
        assert.equal(
          (await program.end('SIGTERM')).code,
          0,
          program.failure('did not exit with 0'),
        );
      }
    },
  };
}
