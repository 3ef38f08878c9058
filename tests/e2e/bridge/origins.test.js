import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode, testNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connect, refusedUpgrade} from '../support/socket.js';
import {listen} from '../support/sse.js';

const LISTED = ['https://example.org', 'http://app.example.org:3000'];
const UNLISTED = [
  'https://example.com',
  'http://example.org',
  'https://example.org:8443',
  'https://example.org.example.com',
  'https://sub.example.org',
  'null',
];

const ALLOW_ORIGIN = 'access-control-allow-origin';

describe('origins', () => {
  const node = suiteNode({set: {'http.origins': LISTED}});

  const preflight = (origin) =>
    anonymous(node).send('OPTIONS', '/comments/any/settings', {
      headers: {
        origin,
        'access-control-request-method': 'PUT',
        'access-control-request-headers': 'authorization,content-type,idempotency-key',
      },
    });

  it('a listed one passes the preflight, with no cookies allowed', async () => {
    for (const origin of LISTED) {
      const {status, headers} = await preflight(origin);
      assert.ok(status === 200 || status === 204, `the status is ${status}`);
      assert.equal(headers[ALLOW_ORIGIN], origin);
      assert.match(headers['access-control-allow-methods'], /PUT/);
      for (const name of [/authorization/i, /content-type/i, /idempotency-key/i]) {
        assert.match(headers['access-control-allow-headers'], name);
      }
      assert.equal(headers['access-control-allow-credentials'], undefined);
    }
  });

  it('a listed one may read answers, problems and streams', async () => {
    const headers = {origin: LISTED[0]};
    const responses = [
      await anonymous(node).get('/comments/any', {headers}),
      await anonymous(node).post('/tickets', {}, {headers}),
      await anonymous(node).get('/nowhere', {headers}),
      (await listen(node, 'comments/any', {headers})).response,
    ];
    for (const response of responses) {
      assert.equal(response.headers[ALLOW_ORIGIN], LISTED[0]);
      assert.match(response.headers.vary, /origin/i);
    }
  });

  it('any other fails the preflight, and may read nothing', async () => {
    for (const origin of UNLISTED) {
      const refusal = await preflight(origin);
      expectProblem(refusal, 403, 'origin_not_allowed');
      const read = await anonymous(node).get('/comments/any', {headers: {origin}});
      for (const {headers} of [refusal, read]) assert.equal(headers[ALLOW_ORIGIN], undefined);
    }
  });

  it('only a listed one may open the WebSocket', async () => {
    for (const origin of LISTED) await connect(node, {origin});
    for (const origin of UNLISTED) {
      expectProblem(await refusedUpgrade(node, {origin}), 403, 'origin_not_allowed');
    }
  });

  it('the listed ones may embed the pages, and /info names them', async () => {
    const {headers} = await anonymous(node).get('/app/live');
    const ancestors = /frame-ancestors ([^;]*)/.exec(headers['content-security-policy'])[1];
    assert.deepEqual(ancestors.split(' ').sort(), ["'self'", ...LISTED].sort());
    assert.deepEqual((await anonymous(node).get('/info')).body.origins, LISTED);
  });

  it("only the server's own is allowed by default, also behind a TLS proxy", async (t) => {
    const plain = await testNode(t);
    const proxied = {host: 'odeon.example.org', origin: 'https://odeon.example.org'};
    for (const headers of [{origin: plain.url}, proxied]) {
      await connect(plain, {headers});
      expectStatus(await signedIn(plain, 'author').post('/tickets', {}, {headers}), 201);
    }
    expectProblem(await refusedUpgrade(plain, {origin: LISTED[0]}), 403, 'origin_not_allowed');
  });
});
