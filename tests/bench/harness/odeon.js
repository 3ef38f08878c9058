// Starts Odeon as a user would, with authentication and fsync on.

import {execFileSync} from 'node:child_process';
import {randomBytes} from 'node:crypto';
import {get} from 'node:http';
import {join} from 'node:path';
import {PinnedProcess, freePort} from './process.js';

/** @typedef {import('./machine.js').Bench} Bench */

export const odeonSecret = randomBytes(32).toString('hex');
const env = {ODEON_AUTH_SECRET: odeonSecret};

/**
 * Resolves once `/readyz` answers 200.
 * @param {Bench} bench
 * @param {string} data The data directory.
 * @param {string[]} settings Each is `KEY=VALUE`.
 * @returns {Promise<import('./load.js').Server>}
 */
export async function startOdeon(bench, data, settings, program = 'odeon') {
  const address = `127.0.0.1:${await freePort()}`;
  const command = [join(bench.programs, program), 'serve', '--data', data, '--listen', address];
  for (const setting of ['limits.rate=false', ...settings]) command.push('--set', setting);

  const child = new PinnedProcess(bench.serverCore, command, env);
  await child.waitUntil(async () => (await statusOf(`http://${address}/readyz`)) === 200);
  return {process: child, address};
}

/**
 * A token for the user whom the generator expects in each comment.
 * @param {Bench} bench
 * @param {string[]} more Further arguments of `odeon token`.
 */
export function odeonToken(bench, ...more) {
  const args = ['token', '--user', 'u1', '--name', 'Bot', ...more];
  const program = join(bench.programs, 'odeon');
  return execFileSync(program, args, {env: {...process.env, ...env}, encoding: 'utf8'}).trim();
}

/**
 * @param {string} url
 * @returns {Promise<number | undefined>}
 */
function statusOf(url) {
  return new Promise((resolve) => {
    const request = get(url, {agent: false}, (response) => resolve(response.resume().statusCode));
    request.on('error', () => resolve(undefined));
  });
}
