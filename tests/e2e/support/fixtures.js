// Ties servers and folders to the life of a suite or of one test.
import {mkdtemp, rm} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, before} from 'node:test';
import {startCluster} from './cluster.js';
import {startNode} from './node.js';
import {startServer} from './server.js';

// The tests of a suite share the server, so they get no means of stopping it.
function forSuite(start) {
  const shared = {};
  let server;
  before(async () => {
    server = await start();
    const {url, urls, description} = server;
    Object.assign(shared, {url, urls, description, token: (claims) => server.token(claims)});
  });
  after(() => server?.stop());
  return shared;
}

async function forTest(t, starting) {
  const server = await starting;
  t.after(async () => {
    if (t.passed === false && server.keepLogs) t.diagnostic(server.keepLogs());
    await server.stop().catch((error) => {
      t.diagnostic(error.message); // A test that has already failed reports no second error.
      throw error;
    });
  });
  return server;
}

/** For the tests of a service. Call `suiteServer` inside `describe`. */
export const suiteServer = (options) => forSuite(() => startServer(options));
export const testServer = (t, options) => forTest(t, startServer(options));

/** For tests of what a single node does. */
export const suiteNode = (options) => forSuite(() => startNode(options));
export const testNode = (t, options) => forTest(t, startNode(options));

/** For tests of what a cluster does. They belong in tests/e2e/cluster. */
export const testCluster = (t, options) => forTest(t, startCluster(options));

export async function testFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), 'odeon-test-'));
  t.after(() => rm(folder, {recursive: true, force: true}));
  return folder;
}
