// Starts Redis, with an fsync before each answer to a write.

import {execFileSync, spawnSync} from 'node:child_process';
import {mkdtempSync} from 'node:fs';
import {join} from 'node:path';
import {generate, numberIn} from './cost.js';
import {PinnedProcess, freePort} from './process.js';

/**
 * @param {import('./machine.js').Bench} bench
 * @param {number} clients The connections of each load.
 */
export async function startRedis(bench, clients) {
  const port = `${await freePort()}`;
  const server = new PinnedProcess(bench.serverCore, [
    ...['redis-server', '--bind', '127.0.0.1', '--port', port, '--loglevel', 'warning'],
    ...['--dir', mkdtempSync(join(bench.scratch, 'redis-')), '--save', ''],
    ...['--appendonly', 'yes', '--appendfsync', 'always', '--auto-aof-rewrite-percentage', '0'],
  ]);
  const login = ['-h', '127.0.0.1', '-p', port];
  await server.waitUntil(async () => spawnSync('redis-cli', [...login, 'ping']).status === 0);
  return {
    process: server,
    port,

    ask: (words, input) =>
      execFileSync('redis-cli', [...login, ...words], {input, encoding: 'utf8'}).trim(),

    /** Sends a command `count` times. Each __rand_int__ in it is a number below `range`. */
    async load(words, count, range = 2_000_000_000) {
      const options = ['-q', '-c', clients, '-n', count, '-r', range];
      const command = ['redis-benchmark', ...login, ...options, ...words].map(String);
      numberIn(await generate(bench, command), /([\d.]+) requests per second/);
      return count;
    },
  };
}
