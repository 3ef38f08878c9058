import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {create} from '../paste/support.js';
import {expectFailure, expectProblem, expectStatus} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {withToken} from '../support/http.js';
import {listen} from '../support/sse.js';
import {sign} from '../support/tokens.js';

const [FIRST, SECOND, THIRD] = ['1', '2', '3'].map((digit) => digit.repeat(32));

async function rotating(t) {
  const env = {ODEON_AUTH_SECRET: FIRST};
  const node = await testNode(t, {env, set: {services: 'live,paste'}});
  const client = (secret) => withToken(node, sign({sub: 'author', exp: 4e9}, {secret}));
  return {
    node,
    client,
    retry: (secret) => create(client(secret), 'text', {}, {key: 'once'}),
    restart(secret, old, isTrusted = true) {
      Object.assign(env, {ODEON_AUTH_SECRET: secret, ODEON_OLD_AUTH_SECRET: old});
      return node.restart({set: {'auth.trust_old_secret': isTrusted || undefined}});
    },
  };
}

describe('a new secret', () => {
  it("takes the old one's tokens and tickets for as long as that is given", async (t) => {
    const {node, client, restart} = await rotating(t);
    const {ticket} = expectStatus(await client(FIRST).post('/tickets'), 201);
    await restart(SECOND, FIRST);
    for (const secret of [FIRST, SECOND]) expectStatus(await client(secret).get('/info'), 200);
    await listen(node, `comments/video?ticket=${ticket}`);

    await restart(SECOND, '');
    for (const secret of [FIRST, ''])
      expectProblem(await client(secret).get('/info'), 401, 'token_invalid');
    await node.shutDown();
    expectFailure(await node.tryToStart({env: {ODEON_OLD_AUTH_SECRET: 'short'}}), /OLD.*32/);
  });

  it('lets a retry find what its first try made, through every step of two changes', async (t) => {
    const {retry, restart} = await rotating(t);
    const made = await retry(FIRST);
    for (const [secret, old] of [[SECOND, FIRST], [SECOND], [THIRD, SECOND], [THIRD]]) {
      await restart(secret, old);
      assert.deepEqual(await retry(secret), made);
    }
  });

  it('takes nothing from an old one, unless it is told to trust that', async (t) => {
    const {client, retry, restart} = await rotating(t);
    const made = await retry(FIRST);
    await restart(SECOND, FIRST);
    await restart(THIRD, SECOND, false);
    expectProblem(await client(SECOND).get('/info'), 401, 'token_invalid');
    assert.notEqual((await retry(THIRD)).delete_token, made.delete_token);
  });
});
