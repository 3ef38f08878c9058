// The servers under test. Each trial gets a new process and an empty folder.

import {spawnSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {connect} from 'node:net';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {odeonToken, startOdeon} from '../harness/odeon.js';
import {PinnedProcess, freePort} from '../harness/process.js';

/**
 * @typedef {import('../harness/machine.js').Bench} Bench
 * @typedef {import('../harness/load.js').Server} Server
 *
 * @typedef {object} Contender
 * @property {string} name As in `--server`, and the generator's `--protocol`.
 * @property {string} title
 * @property {boolean} isPeer
 * @property {() => string} version
 * @property {() => string} [token]
 * @property {(folder: string) => Promise<Server>} start
 */

const here = fileURLToPath(new URL('.', import.meta.url));

const BUN = join(here, '../node_modules/.bin/bun');
const NATS = '/usr/sbin/nats-server';
const NGINX = '/usr/sbin/nginx';

/**
 * @param {Bench} bench
 * @param {string[]} odeonSettings
 * @returns {Contender[]}
 */
export function contenders(bench, odeonSettings) {
  const odeon = {
    isPeer: false,
    version: () => `Odeon ${versionFrom(join(bench.programs, 'odeon'), '--version')}`,
    token: () => odeonToken(bench),
    start: (/** @type {string} */ folder) =>
      startOdeon(bench, folder, ['services=live', ...odeonSettings]),
  };
  const bun = (/** @type {string[]} */ ...more) => ({
    isPeer: true,
    version: () => `Bun ${versionFrom(BUN, '--version')}`,
    start: () => startPeer(bench, (port) => [BUN, join(here, 'bun-server.js'), `${port}`, ...more]),
  });
  return [
    {...odeon, name: 'odeon', title: 'Odeon'},
    {...odeon, name: 'odeon-sse', title: 'Odeon SSE'},
    {...bun(), name: 'bun', title: 'Bun'},
    {...bun('10'), name: 'bun-batched', title: 'Bun, batched'},
    {
      name: 'nats',
      title: 'NATS',
      isPeer: true,
      version: () => `NATS ${versionFrom(NATS, '-v')}`,
      start: (folder) =>
        startPeer(bench, (port) => [NATS, '-c', configure('nats.conf', folder, port)]),
    },
    {
      name: 'nchan',
      title: 'nchan',
      isPeer: true,
      version: () =>
        `nchan ${versionFrom('dpkg-query', '-W', 'libnginx-mod-nchan')} ` +
        `on nginx ${versionFrom(NGINX, '-v')}`,
      start: (folder) =>
        startPeer(bench, (port) => {
          const config = configure('nginx.conf', folder, port);
          return [NGINX, '-e', 'stderr', '-p', folder, '-c', config];
        }),
    },
  ];
}

/**
 * @template Result
 * @param {Bench} bench
 * @param {Contender} contender
 * @param {(server: Server, folder: string) => Promise<Result>} use
 */
export async function withServer(bench, contender, use) {
  const folder = mkdtempSync(join(bench.scratch, `${contender.name}-`));
  const server = await contender.start(folder);
  try {
    return await use(server, folder);
  } finally {
    await server.process.stop();
    rmSync(folder, {recursive: true});
  }
}

/**
 * @param {Bench} bench
 * @param {(port: number) => string[]} command
 */
async function startPeer(bench, command) {
  const port = await freePort();
  const child = new PinnedProcess(bench.serverCore, command(port));
  await child.waitUntil(() => answersHttp(port));
  return {process: child, address: `127.0.0.1:${port}`};
}

/**
 * @param {number} port
 * @returns {Promise<boolean>}
 */
function answersHttp(port) {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1');
    socket.write('GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n');
    socket.on('error', () => resolve(false));
    socket.on('close', () => resolve(socket.bytesRead > 0)).resume();
  });
}

/**
 * Copies a peer's configuration into its folder, and returns the copy's path.
 * @param {string} name
 * @param {string} folder
 * @param {number} port
 */
function configure(name, folder, port) {
  const path = join(folder, name);
  writeFileSync(path, readFileSync(join(here, name), 'utf8').replace('@PORT@', `${port}`));
  return path;
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function versionFrom(program, ...args) {
  const {stdout, stderr} = spawnSync(program, args, {encoding: 'utf8'});
  return /\d+(\.\d+)+/.exec(`${stdout}${stderr}`)?.[0] ?? 'of unknown version';
}
