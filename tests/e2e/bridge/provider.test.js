import assert from 'node:assert/strict';
import {generateKeyPairSync, sign as signBytes} from 'node:crypto';
import {readFile, writeFile} from 'node:fs/promises';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {certify} from '../support/certificates.js';
import {post} from '../support/comments.js';
import {expectFailure, expectProblem, expectStatus} from '../support/expect.js';
import {testFolder, testNode} from '../support/fixtures.js';
import {signedIn, withToken} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {sign} from '../support/tokens.js';

const ISSUER = 'https://id.example.org/';
const CLAIMS = {iss: ISSUER, aud: 'odeon', sub: 'outsider', exp: 4e9};

const elliptic = (namedCurve = 'P-256') => ({
  alg: 'ES256',
  ...generateKeyPairSync('ec', {namedCurve}),
});
const rsa = (modulusLength = 2048) => ({
  alg: 'RS256',
  ...generateKeyPairSync('rsa', {modulusLength}),
});
const [RSA, EC, OTHER] = [rsa(), elliptic(), elliptic()];

const pem = ({publicKey}, type = 'spki') => publicKey.export({format: 'pem', type});
const jwk = ({publicKey}, more) => ({...publicKey.export({format: 'jwk'}), ...more});
const jwks = (...keys) => JSON.stringify({keys}, null, 2);
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function issue({alg, privateKey}, claims, header) {
  const signed = `${encode({alg, typ: 'at+jwt', ...header})}.${encode({...CLAIMS, ...claims})}`;
  const key = {key: privateKey, dsaEncoding: 'ieee-p1363'};
  return `${signed}.${signBytes('sha256', Buffer.from(signed), key).toString('base64url')}`;
}

async function trusting(t, keys, set) {
  const file = join(await testFolder(t), 'keys');
  await writeFile(file, keys);
  const provider = {'auth.provider.issuer': ISSUER, 'auth.provider.audience': 'odeon'};
  const node = await testNode(t, {set: {'auth.provider.keys': file, ...provider, ...set}});
  const tryOut = (token) => withToken(node, token).post('/tickets');
  return {
    node,
    file,
    takes: async (token) => expectStatus(await tryOut(token), 201),
    refuses: async (token, why, code = 'token_invalid') =>
      expectProblem(await tryOut(token), 401, code, why),
    async change(content, outcome = /keys are reloaded/) {
      await writeFile(file, content);
      await node.reload(outcome);
    },
  };
}

describe("an identity provider's token", () => {
  it("has its user, name and roles, beside the server's own tokens", async (t) => {
    const {node} = await trusting(t, pem(RSA) + pem(EC));
    for (const key of [RSA, EC]) {
      const client = withToken(node, issue(key, {name: 'Out', roles: ['moderator:video']}));
      const {userId, name} = await post(client, 'video');
      assert.deepEqual([userId, name], ['outsider', 'Out']);
      expectStatus(await client.get('/comments/video/mutes'), 200);
      expectStatus(await client.get('/comments/other/mutes'), 403);
    }
    await post(signedIn(node, 'insider'), 'video');
  });

  it('has its roles where the setting says, and nowhere else', async (t) => {
    const {node} = await trusting(t, pem(EC), {'auth.provider.roles': '/realm_access/roles'});
    const asAdmin = (claims) => withToken(node, issue(EC, claims)).get('/admin/cluster');
    expectStatus(await asAdmin({realm_access: {roles: ['admin']}}), 200);
    expectStatus(await asAdmin({roles: ['admin']}), 403);
  });

  it('must be of that issuer, for this audience, in date and not revoked', async (t) => {
    const {node, takes, refuses} = await trusting(t, pem(EC));
    await takes(issue(EC, {aud: ['mail', 'odeon'], nbf: Date.now() / 1000 + 20}));
    for (const iss of [undefined, ISSUER.slice(0, -1), [ISSUER]])
      await refuses(issue(EC, {iss}), /iss/);
    for (const aud of [undefined, 'mail', ['mail'], [], 'odeon2'])
      await refuses(issue(EC, {aud}), /aud/);
    await refuses(issue(EC, {exp: undefined}), /exp/);
    await refuses(issue(EC, {nbf: 3.9e9}), /nbf/);
    await refuses(issue(EC, {}, {crit: ['new']}), /crit/);
    await refuses(issue(EC, {exp: 1e9}), /expired/, 'token_expired');
    await signedIn(node, 'admin', 'admin').post('/admin/revocations/outsider');
    await refuses(issue(EC, {iat: 1e9}), /revoked/, 'token_revoked');
  });

  it('must be signed by a listed key, in the algorithm of that key', async (t) => {
    const {takes, refuses} = await trusting(t, pem(RSA) + pem(EC));
    await refuses(issue(OTHER, {}, {jwk: jwk(OTHER)}), /keys/);
    await refuses(issue(RSA, {}, {alg: 'ES256'}), /keys/);
    await refuses(issue(EC, {}, {alg: 'RS256'}), /keys/);
    for (const alg of ['none', 'RS512', 'rs256', 'HS256']) await refuses(issue(RSA, {}, {alg}));
    await refuses(sign(CLAIMS, {alg: 'none'}));
    for (const secret of [pem(RSA), pem(EC), pem(RSA) + pem(EC)])
      await refuses(sign(CLAIMS, {secret}));

    const random = seededRandom(t);
    for (const token of [issue(RSA), issue(EC)]) {
      await takes(token);
      const unsigned = token.replace(/[^.]*$/, '');
      for (const signature of ['', 'A'.repeat(86)]) await refuses(unsigned + signature);
      for (let round = 0; round < 50; round++) {
        const at = random.below(token.length - 1); // The last letter has bits that mean nothing.
        await refuses(token.slice(0, at) + (token[at] === 'A' ? 'B' : 'A') + token.slice(at + 1));
      }
    }
  });
});

describe("an identity provider's keys", () => {
  it('are read from a JWK set, by their ids and uses', async (t) => {
    const unknown = {kty: 'OKP', crv: 'Ed25519', x: 'AAAA'};
    const set = jwks(
      jwk(RSA, {kid: 'r'}),
      jwk(EC, {kid: 'e', use: 'sig'}),
      jwk(OTHER, {use: 'enc'}),
      unknown,
    );
    const {takes, refuses} = await trusting(t, set);
    await takes(issue(RSA, {}, {kid: 'r'}));
    await takes(issue(EC));
    await refuses(issue(EC, {}, {kid: 'r'}));
    await refuses(issue(OTHER));
  });

  it('are read in each form that providers give and editors save', async (t) => {
    const {node: files} = await certify(await testFolder(t), 'provider', '127.0.0.1');
    const certified = {alg: 'ES256', privateKey: await readFile(files.key)};
    const {takes, change} = await trusting(t, pem(OTHER));
    for (const [content, key] of [
      [await readFile(files.certificate), certified],
      [pem(RSA, 'pkcs1'), RSA],
      [JSON.stringify(jwk(EC)), EC],
      [`\ufeff\r\n${jwks(jwk(RSA)).replaceAll('\n', '\r\n')}`, RSA],
      [`The key of today\r\n\r\n${pem(EC).replaceAll('\n', '\r\n').trim()}`, EC],
    ]) {
      await change(content);
      await takes(issue(key));
    }
  });

  it('are replaced on SIGHUP, unless the new ones are bad', async (t) => {
    const {node, file, takes, refuses, change} = await trusting(t, pem(EC));
    const [old, fresh] = [issue(EC), issue(OTHER)];
    await takes(old);
    await refuses(fresh);
    await change(pem(OTHER));
    await takes(fresh);
    await refuses(old);

    for (const [content, cause] of [
      ['', 'no key'],
      [jwks(jwk(EC)).slice(0, -9), 'JSON'],
      [pem(EC) + pem(RSA).slice(0, 200), 'damaged'],
      [jwks(jwk(EC, {y: jwk(OTHER).y})), 'damaged'],
      [EC.privateKey.export({format: 'pem', type: 'pkcs8'}), 'private'],
      [jwks(EC.privateKey.export({format: 'jwk'})), 'private'],
      [pem(rsa(1024)), '2048'],
      [pem(elliptic('P-384')), 'P-256'],
    ]) {
      await change(content, new RegExp(`old keys stay: .*${cause}`));
      await takes(issue(OTHER));
    }
    await node.shutDown();
    expectFailure(await node.tryToStart(), /auth.provider.keys.*P-256/);
    expectFailure(await node.tryToStart({set: {'auth.provider.keys': `${file}s`}}), /No such file/);
    expectFailure(await node.tryToStart({set: {'auth.provider.audience': undefined}}), /audience/);
  });
});
