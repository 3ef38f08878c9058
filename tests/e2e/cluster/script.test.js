import assert from 'node:assert/strict';
import {X509Certificate} from 'node:crypto';
import {readFile, stat} from 'node:fs/promises';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {history, post} from '../support/comments.js';
import {expectFailure} from '../support/expect.js';
import {testFolder} from '../support/fixtures.js';
import {anonymous, withToken} from '../support/http.js';
import {enterOwnNetwork} from '../support/network.js';
import {PROGRAM, REPOSITORY, run} from '../support/program.js';
import {eventually} from '../support/wait.js';

const skip = enterOwnNetwork(); // There the script's own ports are free.

/** The script, run from a new folder. `must` gives the output of a command that succeeds. */
async function scriptIn(t) {
  let cwd = undefined;
  const attempt = (...args) =>
    run(args, {
      program: join(REPOSITORY, 'scripts/cluster'),
      cwd,
      env: {ODEON_BIN: PROGRAM, ODEON_CLUSTER_DIR: 'my cluster'},
    });
  t.after(() => attempt('down')); // Before the folder goes.
  cwd = await testFolder(t);
  const must = async (...args) => {
    const {code, stdout, stderr} = await attempt(...args);
    assert.equal(code, 0, stderr);
    return stdout;
  };
  return {cwd, attempt, must};
}

describe('scripts/cluster', {skip}, () => {
  it('runs a cluster, breaks it, grows it, and keeps its data while it is down', async (t) => {
    const {attempt, must} = await scriptIn(t);
    const node = (number) => ({url: `http://127.0.0.1:${8080 + number}`});
    const nodes = async () => JSON.parse(await must('console', '--json', 'nodes'));
    expectFailure(await attempt('status'), /there is no cluster/);
    expectFailure(await attempt('up', 'three'), /number of nodes/);

    assert.match(await must('up', '3'), /^n3 +http:\/\/127\.0\.0\.1:8083 +pid \d+$/m);
    const token = (await must('token', '--user', 'author')).trim();
    const comment = await post(withToken(node(2), token), 'video');
    assert.match(await must('add'), /^n4 is at/);
    await eventually('n4 to have shards', async () => (await nodes())[3]?.primaries > 0);

    await must('kill', 'n1');
    assert.match(await must('status'), /^n1 .* stopped$/m);
    await must('start', 'n1');
    await must('stop', 'n2');
    expectFailure(await attempt('stop', 'n9'), /there is no node 'n9'/);

    await must('down');
    assert.doesNotMatch(await must('status'), /pid/);
    await must('up', '4');
    assert.deepEqual(await history(anonymous(node(4)), 'video'), [comment]);
  });

  it('certifies hosts by one authority, and never replaces a key', async (t) => {
    const {cwd, attempt, must} = await scriptIn(t);
    const read = async (name) => new X509Certificate(await readFile(join(cwd, `out/${name}.pem`)));
    await must('certs', '--out', 'out', 'a=10.0.0.1,a.example.org');
    await must('certs', '--out', 'out', 'b=fd00::2');
    expectFailure(await attempt('certs', '--out', 'out', 'a=10.0.0.9'), /a\.key exists/);
    expectFailure(await attempt('certs', '--out', 'out', '../c=10.0.0.3'), /NAME=HOST/);

    const authority = await read('authority');
    const [server, client] = ['1.3.6.1.5.5.7.3.1', '1.3.6.1.5.5.7.3.2'];
    for (const name of ['a', 'a.etcd', 'b', 'b.etcd']) {
      const certificate = await read(name);
      assert.ok(certificate.verify(authority.publicKey) && !certificate.ca);
      assert.deepEqual(certificate.keyUsage, [server, client]);
    }
    assert.equal((await read('a.etcd')).subjectAltName, 'IP Address:10.0.0.1, DNS:a.example.org');
    assert.ok((await read('b.etcd')).checkIP('fd00::2'));
    for (const name of ['authority', 'a', 'a.etcd']) {
      assert.equal((await stat(join(cwd, `out/${name}.key`))).mode & 0o777, 0o600);
    }
  });
});
