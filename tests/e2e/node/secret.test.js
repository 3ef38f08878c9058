import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {readFile, stat} from 'node:fs/promises';
import {describe, it} from 'node:test';
import {NO_SECRET, workplace} from '../support/commands.js';
import {post} from '../support/comments.js';
import {expectFailure, expectProblem, expectStatus, expectTime} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {withToken} from '../support/http.js';
import {claimsOf, makeToken, sign} from '../support/tokens.js';

const LIVE = ['--set', 'services=live'];

async function printToken(here, ...args) {
  const {code, stdout, stderr} = await here.run('token', ...args);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^[\w-]+\.[\w-]+\.[\w-]+\n$/);
  return stdout.trim();
}

const postWith = (token) => (server) => post(withToken(server, token), 'video');

describe('the secret', () => {
  it('is made at the first start, for its owner alone, and kept', async (t) => {
    const here = await workplace(t, NO_SECRET);
    const {stdout, stderr} = await here.serve(LIVE, ({program}) => program);
    assert.equal((await stat(here.path('data/secret'))).mode & 0o777, 0o600);
    const secret = (await readFile(here.path('data/secret'), 'utf8')).trim();
    assert.ok(secret.length >= 32 && !(stdout + stderr).includes(secret));
    await here.serve(LIVE, postWith(await printToken(here, '--user', 'author')));
  });

  it('is different for each data directory', async (t) => {
    const here = await workplace(t, NO_SECRET);
    await here.serve([...LIVE, '--data', 'one']);
    const token = await printToken(here, '--user', 'author', '--data', 'one');
    await here.serve([...LIVE, '--data', 'other'], async (server) => {
      expectProblem(await withToken(server, token).get('/info'), 401, 'token_invalid');
    });
  });

  it('from the environment is used as given, and not written down', async (t) => {
    const secret = ' 32 bytes, with spaces and an é ';
    const here = await workplace(t, {ODEON_AUTH_SECRET: secret});
    await here.serve(LIVE, postWith(sign(claimsOf(makeToken()), {secret})));
    assert.equal(existsSync(here.path('data/secret')), false);
  });

  it('must have 32 bytes', async (t) => {
    await (await workplace(t, {ODEON_AUTH_SECRET: 's'.repeat(32)})).serve(LIVE);
    const here = await workplace(t, {ODEON_AUTH_SECRET: 's'.repeat(31)});
    expectFailure(await here.tryToServe(...LIVE), /ODEON_AUTH_SECRET.*32/);
    expectFailure(await here.run('token', '--user', 'author'), /ODEON_AUTH_SECRET.*32/);
  });
});

describe('odeon token', () => {
  it('prints a token with the user, name and roles, that the server takes', async (t) => {
    const [here, node] = [await workplace(t), await testNode(t)];
    const roles = ['--role', 'gate', '--role', 'moderator:video'];
    const token = await printToken(here, '--user', 'staff', '--name', 'Модератор', ...roles);
    const {userId, name} = await postWith(token)(node);
    assert.deepEqual([userId, name], ['staff', 'Модератор']);
    assert.deepEqual(claimsOf(token).roles, ['gate', 'moderator:video']);
    expectStatus(await withToken(node, token).get('/comments/video/mutes'), 200);
  });

  it('makes it last 30 days, or as long as --expires says', async (t) => {
    const [here, since] = [await workplace(t), Date.now()];
    for (const [seconds, ...args] of [[30 * 24 * 3600], [900, '--expires', '15m']]) {
      const {exp} = claimsOf(await printToken(here, '--user', 'author', ...args));
      expectTime(new Date(exp * 1000).toISOString(), {since, seconds});
    }
  });

  it("finds a running node's secret through --data or --config", async (t) => {
    const here = await workplace(t, NO_SECRET);
    await here.write('odeon.toml', 'services = ["live"]\ndata = "kept"\n[live]\nprivate = true\n');
    await here.serve(['--config', 'odeon.toml'], async (server) => {
      await postWith(await printToken(here, '--user', 'author', '--data', 'kept'))(server);
      await postWith(await printToken(here, '--user', 'author', '--config', 'odeon.toml'))(server);
    });
  });

  it('says so if there is no secret, and makes none', async (t) => {
    const here = await workplace(t, NO_SECRET);
    expectFailure(await here.run('token', '--user', 'author'), /secret/i);
    assert.equal(existsSync(here.path('data')), false);
  });

  it('refuses to print one that would not work', async (t) => {
    const here = await workplace(t);
    expectFailure(await here.run('token'), /--user/);
    expectFailure(await here.run('token', '--user', 'u'.repeat(257)), /256/);
    expectFailure(await here.run('token', '--user', 'author', '--role', 'amdin'), /admin/);
    expectFailure(await here.run('token', '--user', 'author', '--expires', 'soon'), /--expires/);
  });
});
