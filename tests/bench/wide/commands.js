// The jobs of an operator: see jobs.js. Most of the console's commands call a route, and are timed
// as that. `scripts/bench cluster` times the ones that move shards.

import assert from 'node:assert/strict';
import {mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {OURS, PROBLEM} from '../../e2e/access/things.js';
import {expectStatus} from '../../e2e/support/expect.js';
import {Program} from '../../e2e/support/program.js';

const CONSOLE_COMMANDS = [
  ...['audit', 'entities', 'help', 'hot', 'load', 'log level info', 'mailboxes', 'nodes', 'shards'],
  ...[`show video ${OURS}`, `show lot ${OURS}`, `where video ${OURS}`, `comments list ${OURS}`],
];
const IMPORTED_LOTS = 1000;

export function consoleJobs(things) {
  return CONSOLE_COMMANDS.map((command) => ({
    name: command,
    way: 'console',
    writes: command.startsWith('log'),
    prepare: () => async () =>
      expectStatus(await things.admin.post('/admin/console', {command}), 200).text.length,
  }));
}

/** Each is run once, as a new process. */
export function programJobs(bench, server) {
  const folder = mkdtempSync(join(bench.scratch, 'files-'));
  const file = (name) => join(folder, name);
  const lot = (_, at) => `sheet-${at},Lot ${at},10,${50 + at / 1000},30\n`;
  const sheet = Array.from({length: IMPORTED_LOTS}, lot).join('');
  writeFileSync(file('lots.csv'), `id,name,capacity,lat,lon\n${sheet}`);
  writeFileSync(file('imported.json'), JSON.stringify(PROBLEM));

  const env = {ODEON_URL: server.url, ODEON_TOKEN: server.token({roles: ['admin']}), ...server.env};
  const commands = {
    token: ['token', '--user', 'someone'],
    console: ['console', 'nodes'],
    'problem import': ['problem', 'import', file('imported.json')],
    'lots import': ['lots', 'import', file('lots.csv')],
    'contest export': ['contest', 'export', OURS, file('contest')],
    backup: ['backup', file('backup')],
    restore: ['restore', file('backup'), '--data', file('restored')],
  };
  return Object.entries(commands).map(([name, args]) => ({
    name: `odeon ${name}`,
    way: 'program',
    isOnce: true,
    prepare: () => async () => {
      const program = new Program(args, {env, program: join(bench.programs, 'odeon')});
      assert.equal((await program.ended).code, 0, program.failure('failed'));
      if (name === 'restore') rmSync(folder, {recursive: true});
      return 0;
    },
  }));
}
