// `odeon backup` and `odeon restore`, as steps of a test.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {testFolder} from './fixtures.js';
import {run} from './program.js';

async function succeed(args, options) {
  const {code, stdout, stderr} = await run(args, options);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Options for a node that is not on loopback. */
export const asAdmin = (node) => ({env: {ODEON_TOKEN: node.token({roles: ['admin']})}});

/** Gives `{folder, said}`. */
export async function backUp(t, node, options) {
  const folder = join(await testFolder(t), 'backup');
  const said = await succeed(['backup', folder, '--url', node.url, '--data', node.data], options);
  return {folder, said};
}

/** Gives the new data directory. */
export async function restore(t, folder, options) {
  const data = join(await testFolder(t), 'data');
  await succeed(['restore', folder, '--data', data], options);
  return data;
}
