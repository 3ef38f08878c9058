import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {newVideo, post} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode} from '../support/fixtures.js';
import {anonymous, withToken} from '../support/http.js';
import {connect, connectAs, refusedUpgrade} from '../support/socket.js';
import {sign} from '../support/tokens.js';
import {eventually} from '../support/wait.js';
import {dial, postRequest} from '../support/wire.js';

const exp = Math.ceil(Date.now() / 1000) + 3600;
const claims = {sub: 'author', exp};
const [header, payload, signature] = sign(claims).split('.');
const adminPayload = sign({...claims, roles: ['admin']}).split('.')[1];

const INVALID_TOKENS = {
  'another secret': sign(claims, {secret: 'another secret, also of more than 32 bytes'}),
  'changed claims': `${header}.${adminPayload}.${signature}`,
  'no signature': `${header}.${payload}.`,
  'a shortened signature': `${header}.${payload}.${signature.slice(0, 20)}`,
  'alg none': sign(claims, {alg: 'none'}),
  'alg HS512': sign(claims, {alg: 'HS512'}),
  'two parts': `${header}.${payload}`,
  'four parts': `${sign(claims)}.${signature}`,
  'parts that are not base64': '!!.!!.!!',
  'claims that are not an object': sign([claims]),
  'no sub': sign({exp}),
  'an empty sub': sign({sub: '', exp}),
  'a sub that is a number': sign({sub: 7, exp}),
  'a sub of 257 bytes': sign({sub: `${'é'.repeat(128)}x`, exp}),
  'no exp': sign({sub: 'author'}),
  'an exp that is text': sign({sub: 'author', exp: 'tomorrow'}),
  'a name that is a number': sign({...claims, name: 7}),
  'a name of 257 bytes': sign({...claims, name: 'n'.repeat(257)}),
  'roles that are not a list': sign({...claims, roles: 'admin'}),
  'a role that is not text': sign({...claims, roles: [7]}),
};

describe('tokens', () => {
  const node = suiteNode();

  async function expectRefusedEverywhere(token, code) {
    const client = withToken(node, token);
    expectProblem(await client.post('/comments/any', {message: 'hi'}), 401, code);
    expectProblem(await client.get('/comments/any'), 401, code);
    expectProblem(await client.get('/events/comments/any'), 401, code);
    expectProblem(await refusedUpgrade(node, {token}), 401, code);
    expectProblem(await (await connect(node)).ask({auth: token}), 401, code);
  }

  for (const [flaw, token] of Object.entries(INVALID_TOKENS)) {
    it(`one with ${flaw} is invalid, even where none is needed`, () =>
      expectRefusedEverywhere(token, 'token_invalid'));
  }

  it('an expired one is refused as expired', () =>
    expectRefusedEverywhere(node.token({expiresIn: -10}), 'token_expired'));

  it('a missing one is asked for', async () => {
    const reply = await anonymous(node).post('/tickets');
    expectProblem(reply, 401, 'token_required');
    assert.match(reply.headers['www-authenticate'], /^Bearer/);
  });

  it('only the Bearer scheme counts, in any case', async () => {
    const send = (authorization) =>
      anonymous(node).post('/tickets', {}, {headers: {authorization}});
    expectStatus(await send(`bearer ${sign(claims)}`), 201);
    expectProblem(await send(`Basic ${sign(claims)}`), 401, 'token_invalid');
  });

  it('`sub` and `name` may be any text of 256 bytes', async () => {
    const [sub, name] = ['é'.repeat(128), `"<\n\\${'🎬'.repeat(63)}`];
    const comment = await post(withToken(node, sign({sub, name, exp})), newVideo());
    assert.deepEqual([comment.userId, comment.name], [sub, name]);
  });

  it('claims of other systems, and a distant or fractional expiry, do no harm', async () => {
    for (const extra of [{iss: 'site', profile: {a: [1]}}, {exp: exp + 0.5}, {exp: 253402300799}]) {
      await post(withToken(node, sign({...claims, ...extra})), newVideo());
    }
  });

  it('each request on an HTTP connection stands on its own token', async () => {
    const wire = await dial(node);
    const send = (headers) => {
      wire.write(postRequest('/comments/any', {message: 'hi'}, headers));
      return wire.reply();
    };
    for (const user of ['author', 'viewer']) {
      const reply = await send({authorization: `Bearer ${node.token({user})}`});
      assert.equal(expectStatus(reply, 201).userId, user);
    }
    expectProblem(await send(), 401, 'token_required');
  });

  it('one that has been working is refused once it expires', async () => {
    const token = node.token({expiresIn: 2});
    const clients = [withToken(node, token), await connect(node, {token})];
    for (const client of clients) await post(client, newVideo());
    for (const client of clients) {
      const refusal = await eventually('the token to expire', async () => {
        const reply = await client.post('/comments/any', {message: 'hi'});
        return reply.status !== 201 && reply;
      });
      expectProblem(refusal, 401, 'token_expired');
    }
  });

  it('`auth` holds for the messages pipelined behind it, and not those before', async () => {
    const socket = await connect(node);
    const send = () => socket.post('/comments/any', {message: 'hi'});
    const [early, auth, late] = await Promise.all([
      send(),
      socket.ask({auth: sign(claims)}),
      send(),
    ]);
    expectProblem(early, 401, 'token_required');
    assert.deepEqual(auth, {id: 2, status: 200});
    assert.equal(expectStatus(late, 201).userId, 'author');
  });

  it('a later `auth` replaces the user and the roles', async () => {
    const socket = await connectAs(node, 'staff', 'admin');
    expectStatus(await socket.get('/comments/any/mutes'), 200);
    expectStatus(await socket.ask({auth: node.token({user: 'viewer'})}), 200);
    expectProblem(await socket.get('/comments/any/mutes'), 403, 'forbidden');
    assert.equal((await post(socket, newVideo())).userId, 'viewer');
  });
});
