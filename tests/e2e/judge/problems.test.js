import assert from 'node:assert/strict';
import {createHash} from 'node:crypto';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer, testServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {admin, expectVerdict, functionProblem, judge, save, stdinProblem} from './support.js';
import {JUDGE} from './support.js';

const add = (more) =>
  functionProblem(
    'add(int a, int b) int',
    [
      [[123456, 1], 123457],
      [[1, 2], 3, true],
    ],
    more,
  );
const ADD = {language: 'python', code: 'class Solution:\n  def add(self, a, b): return a + b'};

const MISFITS = [
  [add({title: ' '}), /^title is empty/],
  [add({level: 'trivial'}), /^level must be one of easy, medium, hard/],
  [add({timeLimitMs: 0}), /^timeLimitMs must be from/],
  [add({testCases: []}), /^testCases must be a list of 1/],
  [add({testCases: [{input: [1], output: 1}]}), /^testCases\[0\]\.input must be a list of the 2/],
  [add({testCases: [{input: [1, 2 ** 31], output: 1}]}), /^testCases\[0\]\.input\[1\] must be/],
  [add({testCases: [{input: [1, 2], output: '3'}]}), /^testCases\[0\]\.output must be a whole/],
  [functionProblem('f(tree t) int', [[[[1, null, null, 2]], 1]]), /\[0\]\[3\] has no parent/],
  [functionProblem('f(char c) int', [[['é'], 1]]), /one ASCII character/],
  [functionProblem('f(map m) int', [[[1], 1]]), /^signature\.params\[0\]\.type must be/],
  [functionProblem('f(int[] a) void', [[[[]], []]]), /^signature\.inPlace must be given/],
  [stdinProblem([[[1], '1']]), /^testCases\[0\]\.input must be text/],
  [stdinProblem([['1', '1']], {interactive: true}), /needs a validator/],
];

describe('problems', () => {
  const server = suiteServer(JUDGE);
  const get = async (path) => expectStatus(await anonymous(server).send('GET', path), 200);

  it('are saved only by an admin', async () => {
    const reply = await signedIn(server, 'user').send('PUT', '/problems/p', {body: add()});
    expectProblem(reply, 403, 'forbidden');
  });

  it('show a stub and the samples, and never a secret test', async () => {
    const saved = await save(server, 'add', add());
    const seen = await get('/problems/add?language=cpp');
    assert.deepEqual(seen.samples, [{input: [1, 2], output: 3}]);
    assert.match(seen.codeStub, /int add\(int a, int b\)/);
    assert.deepEqual([seen.timeLimitMs, seen.memoryLimitMb], [5000, 256]);
    assert.doesNotMatch(JSON.stringify([saved, seen]), /12345/);
  });

  it('are refused with the field and the cause, and nothing is saved', async () => {
    for (const [body, detail] of MISFITS) {
      const reply = await admin(server).send('PUT', '/problems/misfit', {body});
      expectProblem(reply, 400, 'invalid_request', detail);
    }
    expectProblem(await admin(server).send('GET', '/problems/misfit'), 404, 'not_found');
  });

  it('are not there for a user while they are hidden', async () => {
    const user = signedIn(server, 'user');
    await save(server, 'hid', add({hidden: true, title: 'Veiled', tags: ['veiled']}));
    expectProblem(await user.send('GET', '/problems/hid'), 404, 'not_found');
    for (const action of ['submit', 'run']) {
      expectProblem(
        await user.send('POST', `/problems/hid/${action}`, {body: ADD}),
        404,
        'not_found',
      );
    }
    assert.doesNotMatch(
      JSON.stringify([await get('/problems'), await get('/problem-tags')]),
      /eiled/,
    );
    expectVerdict(await judge(admin(server), 'hid', ADD), 'accepted');

    await admin(server).send('PUT', '/problems/hid/visibility', {body: {hidden: false}});
    assert.equal((await get('/problems?tag=veiled')).total, 1);
    const counted = async () =>
      (await get('/problem-tags')).items.filter(({tag}) => /veiled/.test(tag));
    assert.deepEqual(await counted(), [{tag: 'veiled', problems: 1}]);
    await save(server, 'hid', add({hidden: false, tags: ['unveiled']}));
    assert.deepEqual(await counted(), [{tag: 'unveiled', problems: 1}]);
  });

  it('have a version that a submission records, and a rejudge uses the newest', async () => {
    const user = signedIn(server, 'user');
    await save(server, 'changing', add());
    assert.equal((await save(server, 'changing', add({title: 'Reworded'}))).version, 1);
    const first = await judge(user, 'changing', ADD);
    await save(server, 'changing', add({testCases: [{input: [1, 1], output: 3}]}));
    expectStatus(await admin(server).send('POST', `/submissions/${first.id}/rejudge`), 202);
    const {body: second} = await user.send('GET', `/check/${first.id}?wait=25`);
    assert.deepEqual([first.verdict, first.problemVersion], ['accepted', 1]);
    assert.deepEqual([second.verdict, second.problemVersion], ['wrong_answer', 2]);
  });

  it('take a test file as chunks, once those are stored', async () => {
    const hash = createHash('sha256').update('20 22\n').digest('hex');
    const body = stdinProblem([[{size: 6, chunks: [hash]}, '42']]);
    const put = (raw) => admin(server).send('PUT', `/problem-chunks/${hash}`, {raw});
    const early = await admin(server).send('PUT', '/problems/chunked', {body});
    expectProblem(early, 404, 'not_found', /has not been stored/);
    expectProblem(await put('other'), 400, 'invalid_request', /SHA-256/);
    expectStatus(await put('20 22\n'), 204);
    await save(server, 'chunked', body);
    const code = 'print(sum(map(int, input().split())))';
    expectVerdict(await judge(admin(server), 'chunked', {language: 'python', code}), 'accepted');
  });

  it('are listed by page, level, tag and words, after a restart too', async (t) => {
    const own = await testServer(t, JUDGE);
    await save(own, 'a', add({title: 'Großes Feld', level: 'hard', tags: ['grid']}));
    await save(own, 'b', add({title: 'Small field', tags: ['grid', 'math']}));
    await save(own, 'c', add({title: 'Sums'}));
    await own.restart();
    const ids = async (query) => {
      const {body} = await anonymous(own).send('GET', `/problems?${query}`);
      return [body.items.map((item) => item.id).join(''), body.total];
    };
    assert.deepEqual(await ids(''), ['abc', 3]);
    assert.deepEqual(await ids('limit=2&page=2'), ['c', 3]);
    assert.deepEqual(await ids('page=9'), ['', 3]);
    assert.deepEqual(await ids('level=hard'), ['a', 1]);
    assert.deepEqual(await ids('tag=grid&level=easy'), ['b', 1]);
    assert.deepEqual(await ids('q=feld%20GROSSES'), ['a', 1]);
    expectProblem(await anonymous(own).send('GET', '/problems?page=0'), 400, 'invalid_request');
  });
});
