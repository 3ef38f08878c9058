// Odeon as its clients see it. Tests of a service start it here and rely on nothing but the
// interface below, so that they do not depend on how many nodes stand behind it.
import {startNode} from './node.js';

/**
 * Starts Odeon with new data on a free loopback port, and waits until it serves. It runs `live`
 * without rate limits, unless `set` (settings by key) says otherwise. The result has:
 *
 * - `url`: the same over restarts.
 * - `token({user, name, roles, expiresIn})`: a signed token, with `expiresIn` in seconds.
 * - `kill()`: `kill -9` of every process. The data stays.
 * - `restart({set})`: stops what is running and starts on the same data, with `set` laid over.
 * - `stop()`: shuts down and cleans up. Fails if a process crashed or did not exit with 0.
 */
export async function startServer({set, threads} = {}) {
  const node = await startNode({set, threads});
  return {
    url: node.url,
    token: (claims) => node.token(claims),
    kill: () => node.kill(),
    restart: (options) => node.restart(options),
    stop: () => node.stop(),
  };
}
