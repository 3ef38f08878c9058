// What an earlier release stored opens whole. make.js made the samples.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {existsSync, readFileSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {it} from 'node:test';
import {fileURLToPath} from 'node:url';
import {isDeepStrictEqual} from 'node:util';
import {expectVerdict, judge} from '../../judge/support.js';
import {restore} from '../../support/backups.js';
import {post} from '../../support/comments.js';
import {expectProblem, expectStatus} from '../../support/expect.js';
import {testFolder, testNode} from '../../support/fixtures.js';
import {signedIn} from '../../support/http.js';
import {eventually} from '../../support/wait.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));

/** `value` without the members that routes have gained since `model`. */
function cutDownTo(model, value) {
  if (typeof model !== 'object' || !model || !value) return value;
  if (Array.isArray(value)) return value.map((item, at) => cutDownTo(model[at], item));
  return Object.fromEntries(
    Object.keys(model).map((key) => [key, cutDownTo(model[key], value[key])]),
  );
}

async function expectWhole(t, data, answers) {
  const node = await testNode(t, {data, set: {services: 'live,judge,parking,paste'}});
  const owner = signedIn(node, 'owner', 'admin');
  for (const [path, expected] of Object.entries(answers)) {
    let found;
    // A timer that came due meanwhile has yet to run.
    await eventually(path, async () => {
      found = cutDownTo(expected, expectStatus(await owner.get(path), 200));
      return isDeepStrictEqual(found, expected);
    }).catch(() => assert.deepEqual(found, expected));
  }
  assert.equal((await post(owner, 'sample')).id, 5);
  expectProblem(await owner.post('/lots/sample/bookings', {plate: 'IN1'}), 409, 'plate_busy');
  expectVerdict(await judge(owner, 'echo', {language: 'python', code: 'print(1)'}), 'accepted');
}

for (const file of readdirSync(HERE).filter((name) => name.endsWith('.tar.gz'))) {
  it(`the sample ${file} opens with all that it had, and goes on`, async (t) => {
    const folder = await testFolder(t);
    execFileSync('tar', ['-xzf', join(HERE, file), '--no-same-owner', '-C', folder]);
    const answers = JSON.parse(readFileSync(join(HERE, file.replace('.tar.gz', '.json'))));
    await expectWhole(t, join(folder, 'data'), answers);
    const backup = join(folder, 'backup');
    if (existsSync(backup)) await expectWhole(t, await restore(t, backup), answers);
  });
}
