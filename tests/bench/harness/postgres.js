// PostgreSQL as a peer: on loopback, by prepared statements, with its default of a synced commit.

import {execFileSync, spawnSync} from 'node:child_process';
import {chmodSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {generate, numberIn} from './cost.js';
import {PinnedProcess, freePort} from './process.js';

const BIN = '/usr/lib/postgresql/15/bin';
// It refuses to run as root.
const AS_OWNER =
  process.getuid() === 0
    ? ['setpriv', '--reuid=postgres', '--regid=postgres', '--init-groups']
    : [];

/** @param {import('./machine.js').Bench} bench */
export async function startPostgres(bench) {
  // Its own user may not be able to reach the checkout.
  const folder = mkdtempSync('/var/tmp/odeon-bench-');
  process.on('exit', () => rmSync(folder, {recursive: true, force: true, maxRetries: 5}));
  chmodSync(folder, 0o1777);
  const data = join(folder, 'data');
  const [program, ...rest] = [...AS_OWNER, `${BIN}/initdb`, '-NAtrust', '-Ubench', data];
  execFileSync(program, rest, {cwd: folder, stdio: 'pipe'});

  const port = `${await freePort()}`;
  const server = new PinnedProcess(bench.serverCore, [
    ...[...AS_OWNER, `${BIN}/postgres`, '-D', data, '-h', '127.0.0.1', '-p', port, '-k', folder],
    ...['-c', 'shared_buffers=1GB', '-c', 'max_wal_size=4GB'],
  ]);
  const login = ['-h', '127.0.0.1', '-p', port, '-U', 'bench'];
  await server.waitUntil(async () => spawnSync(`${BIN}/pg_isready`, login).status === 0);

  return {
    process: server,

    /** Runs psql with these arguments, and gives what it printed. */
    sql(...args) {
      const all = [...login, '-XqAt', '-vON_ERROR_STOP=1', ...args, 'postgres'];
      return execFileSync(`${BIN}/psql`, all, {encoding: 'utf8'});
    },

    /** Runs the text of a pgbench script, and gives how many times it was answered. */
    async load(script, {clients, seconds, variables = {}}) {
      const file = join(folder, 'script.sql');
      writeFileSync(file, script);
      const output = await generate(bench, [
        ...[`${BIN}/pgbench`, ...login, '-n', '-Mprepared', `-c${clients}`, `-T${seconds}`],
        ...Object.entries(variables).map(([name, value]) => `-D${name}=${value}`),
        ...['-f', file, 'postgres'],
      ]);
      if (/error/.test(output)) throw new Error(output);
      return numberIn(output, /actually processed: (\d+)/);
    },

    async stop() {
      // Unlike a kill, this lets it free its shared memory.
      process.kill(server.pid, 'SIGQUIT');
      await server.waitUntil(async () => !server.alive).catch(() => server.stop());
    },
  };
}
