// The document itself. access.test.js checks every route's real answers against it.
import assert from 'node:assert/strict';
import {before, describe, it} from 'node:test';
import {Validator} from '@seriousme/openapi-schema-validator';
import {describedBy} from '../support/description.js';
import {suiteNode, testNode} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';

describe('/openapi.json', () => {
  const node = suiteNode({set: {services: 'live,parking,judge,paste'}});
  let description;
  before(async () => (description = await describedBy(node)));

  it('is valid OpenAPI 3.1, whose references all resolve', async () => {
    const validator = new Validator();
    assert.deepEqual(await validator.validate(structuredClone(description.document)), {
      valid: true,
    });
    assert.equal(validator.version, '3.1');
    validator.resolveRefs();
  });

  it('keeps the rules of OpenAPI that its schema cannot state', () => {
    const isUnique = (all) => assert.deepEqual(all, [...new Set(all)]);
    isUnique([...description.operations.values()].map(({operationId}) => operationId));
    isUnique(Object.keys(description.document.paths).map((path) => path.replace(/\{\w+\}/g, '{}')));
    for (const [name, {parameters = []}] of description.operations) {
      isUnique(parameters.map((parameter) => parameter.name));
      const inPath = parameters.filter((one) => one.in === 'path').map((one) => `{${one.name}}`);
      assert.deepEqual(inPath, name.match(/\{\w+\}/g) ?? [], name);
    }
  });

  it('gives every operation a summary and a way to succeed', () => {
    for (const [name, {summary, responses}] of description.operations) {
      assert.match(summary, /^[A-Z].*[^.]$/, name);
      assert.ok(
        Object.keys(responses).some((status) => status < 400),
        name,
      );
    }
  });

  it('has only the services that run', async (t) => {
    const {operations} = await describedBy(await testNode(t));
    assert.ok(operations.has('POST /comments/{video}') && !operations.has('GET /lots'));
  });

  it('is strict enough to catch an answer that differs', async () => {
    const reply = await signedIn(node, 'author').post('/comments/video', {message: 'hello'});
    const check = (changes) => () =>
      description.check('POST', '/comments/video', {...reply, ...changes});
    check({})();
    for (const wrong of [{id: '1'}, {userId: undefined}, {createdAt: 'today'}, {secret: 1}]) {
      assert.throws(check({body: {...reply.body, ...wrong}}), /201 to POST/);
    }
    assert.throws(check({status: 200}), /not described/);
    assert.throws(check({headers: {'content-type': 'text/plain'}}), /not described/);
    const problem = {title: 'Conflict', status: 409, code: 'unheard_of', detail: 'no'};
    const headers = {'content-type': 'application/problem+json'};
    assert.throws(check({status: 409, headers, body: problem}), /unheard_of/);
  });
});
