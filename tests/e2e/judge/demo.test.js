import assert from 'node:assert/strict';
import {before, describe, it} from 'node:test';
import {suiteServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {demoBody, demoIds, demoProblem, expectVerdict, judgeBody, save} from './support.js';
import {FUNCTION_LANGUAGES, JUDGE} from './support.js';

describe('the demo problems', () => {
  const server = suiteServer(JUDGE);
  before(() => Promise.all(demoIds.map((id) => save(server, id, demoProblem(id)))));

  it('are twenty, and use every type', () => {
    const signatures = demoIds.map((id) => demoProblem(id).signature).filter(Boolean);
    const types = signatures.flatMap(({params, returns}) => [
      returns,
      ...params.map((p) => p.type),
    ]);
    assert.equal(demoIds.length, 20);
    assert.deepEqual([...new Set(types.map((type) => type.replaceAll('[]', '')))].sort(), [
      'bool',
      'char',
      'double',
      'int',
      'list',
      'long',
      'string',
      'tree',
      'void',
    ]);
  });

  for (const language of [...FUNCTION_LANGUAGES, 'c']) {
    it(`are all solved in ${language}, from their stubs`, async () => {
      const solver = signedIn(server, language);
      for (const id of demoIds) {
        const {signature, testCases} = demoProblem(id);
        if (signature && language === 'c') continue;
        const check = await judgeBody(solver, id, language, demoBody(id, language));
        expectVerdict(check, 'accepted');
        assert.deepEqual([check.passed, check.total], [testCases.length, testCases.length]);
      }
    });
  }
});
