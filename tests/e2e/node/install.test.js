import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {it} from 'node:test';
import {checked, save, stdinProblem, submit} from '../judge/support.js';
import {expectStatus} from '../support/expect.js';
import {testFolder, testNode} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {PROGRAM, run} from '../support/program.js';

it('what `cmake --install` installs runs every service, with its own settings', async (t) => {
  const prefix = await testFolder(t);
  const installing = await run(['--install', dirname(PROGRAM), '--prefix', prefix], {
    program: 'cmake',
  });
  assert.equal(installing.code, 0, installing.stderr);
  for (const file of ['lib/systemd/system/odeon.service', 'lib/sysusers.d/odeon.conf']) {
    assert.ok(existsSync(join(prefix, file)), file);
  }

  const node = await testNode(t, {
    program: join(prefix, 'bin/odeon'),
    cwd: prefix,
    args: ['--config', join(prefix, 'share/odeon/odeon.toml')],
    set: {services: undefined},
  });
  const client = signedIn(node, 'author');
  for (const page of ['live', 'problems', 'parking', 'paste'])
    expectStatus(await client.get(`/app/${page}`), 200);
  await save(node, 'echo', stdinProblem([['1\n', '1\n']]));
  const id = await submit(client, 'echo', {language: 'python', code: 'print(input())'});
  assert.equal((await checked(client, id)).verdict, 'accepted');
});
