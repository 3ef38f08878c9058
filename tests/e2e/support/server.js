// Odeon as its clients see it. Tests of a service start it here and rely on nothing but the
// interface below, so that they do not depend on how many nodes stand behind it.
import {startCluster} from './cluster.js';
import {startNode} from './node.js';

const NODES = Number(process.env.ODEON_NODES ?? 1);
if (!Number.isInteger(NODES) || NODES < 1) throw new Error('ODEON_NODES must be 1 or more');

/**
 * Starts Odeon with new data on free loopback ports, and waits until it serves. That is one node,
 * or a settled cluster of $ODEON_NODES. It runs `live` without rate limits, unless `set` (settings
 * by key) says otherwise. The result has:
 *
 * - `url`: that of one node, the same over restarts. `urls` has those of all.
 * - `token({user, name, roles, expiresIn})`: a signed token, with `expiresIn` in seconds.
 * - `kill()`: `kill -9` of every node. The data stays.
 * - `restart({set})`: stops what is running and starts on the same data, with `set` laid over.
 * - `stop()`: shuts down and cleans up. Fails if a process crashed or did not exit with 0.
 *
 * With $ODEON_CHECK_API, every answer over HTTP is also checked against /openapi.json.
 */
export async function startServer({set, threads} = {}) {
  const server = await (NODES > 1 ? startCluster : startNode)({nodes: NODES, set, threads});
  const description = process.env.ODEON_CHECK_API ? await import('./description.js') : undefined;
  return {
    description: await description?.describedBy(server),
    url: server.url,
    urls: server.urls ?? [server.url],
    token: (claims) => server.token(claims),
    kill: () => server.kill(),
    restart: (options) => server.restart(options),
    stop: () => server.stop(),
    keepLogs: server.keepLogs?.bind(server),
  };
}
