import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';

describe("the bridge's own routes", () => {
  const node = suiteNode();
  const get = (path) => anonymous(node).get(path);

  it('say that the node is alive and serving', async () => {
    for (const path of ['/healthz', '/readyz']) {
      const reply = await get(path);
      assert.equal(typeof expectStatus(reply, 200).status, 'string');
      assert.match(reply.headers['content-type'], /^application\/json/);
    }
  });

  it('tell a page what it needs to know', async () => {
    const {version, ...info} = expectStatus(await get('/info'), 200);
    assert.match(version, /^\d+\.\d+/);
    assert.deepEqual(info, {services: ['live'], guests: false, origins: []});
  });

  it('serve the pages and the client library, with no cookies', async () => {
    for (const [path, type] of [
      ['/', /^text\/html/],
      ['/app/live?video=any', /^text\/html/],
      ['/app/odeon.js', /javascript/],
    ]) {
      const reply = await get(path);
      expectStatus(reply, 200);
      assert.match(reply.headers['content-type'], type);
      assert.equal(reply.headers['set-cookie'], undefined);
    }
  });

  it('answer an unknown path with a problem', async () => {
    for (const path of ['/nowhere', '/comments', '/comments/any/1/2', '/app/x', '/app/../FORMAT']) {
      expectProblem(await get(path), 404, 'not_found');
    }
  });

  it('answer a wrong method with those that are allowed', async () => {
    const reply = await anonymous(node).send('PATCH', '/comments/any');
    expectProblem(reply, 405, 'method_not_allowed');
    assert.match(reply.headers.allow, /GET/);
    assert.match(reply.headers.allow, /POST/);
  });
});
