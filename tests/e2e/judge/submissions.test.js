import assert from 'node:assert/strict';
import {writeFile} from 'node:fs/promises';
import {join} from 'node:path';
import {before, describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer, testFolder, testServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';
import {admin, checked, expectVerdict, judge, save, stdinProblem, submit} from './support.js';
import {JUDGE} from './support.js';

const OK = stdinProblem([['', 'ok', true]], {timeLimitMs: 60_000});
const RIGHT = {language: 'python', code: 'print("ok")'};
const SLEEPER = {language: 'python', code: 'import time; time.sleep(100)'};

describe('submissions', () => {
  const server = suiteServer(JUDGE);
  before(() => Promise.all(['ok', 'other'].map((id) => save(server, id, OK))));
  const post = (client, body, key) => client.send('POST', '/problems/ok/submit', {body, key});

  it('are refused with the cause', async () => {
    const user = signedIn(server, 'user');
    expectStatus(await post(anonymous(server), RIGHT), 401);
    expectProblem(await post(user, {...RIGHT, competitionId: 'cup'}), 404, 'not_found', /cup/);
    expectProblem(
      await post(user, {...RIGHT, language: 'cobol'}),
      400,
      'invalid_request',
      /python/,
    );
    expectProblem(
      await post(user, {...RIGHT, code: ' \n'}),
      400,
      'invalid_request',
      /code is empty/,
    );
    expectProblem(await post(user, {language: 'c'}), 400, 'invalid_request', /code is required/);
    expectProblem(await post(user, {...RIGHT, code: '#'.repeat(140_000)}), 413, 'too_large');
  });

  it('are seen only by their owner and an admin', async () => {
    const {id} = await judge(signedIn(server, 'owner'), 'ok', RIGHT);
    for (const path of [`/check/${id}`, `/submissions/${id}`, `/events/submissions/${id}`]) {
      expectProblem(await signedIn(server, 'other').send('GET', path), 404, 'not_found');
    }
    assert.equal((await admin(server).send('GET', `/submissions/${id}`)).body.code, RIGHT.code);
  });

  it('are made once for a key', async () => {
    const user = signedIn(server, 'retrier');
    const first = expectStatus(await post(user, RIGHT, 'key'), 202);
    await checked(user, first.id);
    assert.deepEqual(expectStatus(await post(user, RIGHT, 'key'), 202), first);
    expectProblem(await post(user, SLEEPER, 'key'), 422, 'idempotency_key_reused');
    assert.equal((await user.send('GET', '/submissions')).body.items.length, 1);
  });

  it('are listed newest first, by page and by problem, without runs', async () => {
    const user = signedIn(server, 'lister');
    const ids = [];
    for (const problem of ['ok', 'other', 'ok'])
      ids.unshift((await judge(user, problem, RIGHT)).id);
    await judge(user, 'ok', RIGHT, {action: 'run'});
    const list = async (query) => (await user.send('GET', `/submissions?${query}`)).body;
    const idsOf = (page) => page.items.map((item) => item.id);
    const first = await list('pageSize=2');
    const second = await list(`pageSize=2&cursor=${first.nextCursor}`);
    assert.deepEqual([...idsOf(first), ...idsOf(second), second.nextCursor], [...ids, null]);
    assert.deepEqual(idsOf(await list('problem=ok')), [ids[0], ids[2]]);
    assert.equal(first.items[0].verdict, 'accepted');
  });
});

describe('the queue', () => {
  it('refuses more when it is full, but not a retry, and says how it stands', async (t) => {
    const server = await testServer(t, {set: {...JUDGE.set, 'judge.workers': 1, 'judge.queue': 2}});
    const user = signedIn(server, 'user');
    await save(server, 'ok', OK);
    const queue = async () => (await admin(server).send('GET', '/judge/queue')).body;
    const post = (key) => user.send('POST', '/problems/ok/submit', {body: SLEEPER, key});

    const workers = (await queue()).nodes.length;
    for (let held = 1; held <= workers + 2; held++) {
      await submit(user, 'ok', SLEEPER, {key: `key ${held}`});
      await eventually('the queue to settle', async () => {
        const {running, waiting} = await queue();
        return running === Math.min(held, workers) && running + waiting === held;
      });
    }
    expectProblem(await post('one more'), 503, 'queue_full');
    const {id} = expectStatus(await post('key 1'), 202);
    const {body} = await user.send('GET', `/check/${id}?wait=1`);
    assert.deepEqual([body.status, body.verdict], ['running', undefined]);
    assert.ok((await queue()).oldestWaitSeconds > 0);
  });

  it('offers a language that a file adds, and reports one whose tools are missing', async (t) => {
    const file = join(await testFolder(t), 'languages.toml');
    const row = (id, tool) => `[${id}]\nname = "${id}"\nfile = "main.sh"\nextensions = [".sh"]
      needs = ["${tool}"]\nstdin.run = ["${tool}", "/in/{main}"]\n`;
    await writeFile(file, row('shell', '/usr/bin/sh') + row('absent', '/usr/bin/no-such-tool'));
    const server = await testServer(t, {set: {...JUDGE.set, 'judge.languages': file}});
    const user = signedIn(server, 'user');
    await save(server, 'ok', OK);

    expectVerdict(await judge(user, 'ok', {language: 'shell', code: 'echo ok'}), 'accepted');
    const body = {language: 'absent', code: 'echo ok'};
    expectProblem(await user.send('POST', '/problems/ok/submit', {body}), 400, 'language_missing');
    const offered = (await user.send('GET', '/languages')).body.items.map((item) => item.id);
    assert.deepEqual([offered.includes('shell'), offered.includes('absent')], [true, false]);
    const [node] = (await admin(server).send('GET', '/judge/queue')).body.nodes;
    assert.deepEqual(node.faults, ['absent is not offered: /usr/bin/no-such-tool is missing']);
  });
});
