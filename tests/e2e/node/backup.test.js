import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {createHash, randomBytes} from 'node:crypto';
import * as fs from 'node:fs';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {create} from '../paste/support.js';
import {backUp, restore} from '../support/backups.js';
import {NO_SECRET} from '../support/commands.js';
import {history, post} from '../support/comments.js';
import {expectFailure, expectProblem, expectStatus} from '../support/expect.js';
import {testFolder, testNode} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {run} from '../support/program.js';

const set = {services: 'live,paste', 'paste.max_size': '8MiB'};

function change(file, edit) {
  fs.writeFileSync(file, edit(fs.readFileSync(file)));
}

function flipByte(bytes) {
  bytes[bytes.length >> 1] ^= 1;
  return bytes;
}

/** Changes a file, and its checksum to match. */
function forge(folder, name, edit) {
  change(join(folder, name), edit);
  const sum = createHash('sha256').update(fs.readFileSync(join(folder, name)));
  const line = new RegExp(`^\\w+(?=  ${name}$)`, 'm');
  change(join(folder, 'SHA256SUMS'), (sums) => `${sums}`.replace(line, sum.digest('hex')));
}

describe('the backup of a single node', () => {
  it('restores its data, its retry keys, and the secret that it made', async (t) => {
    const options = {set, env: NO_SECRET};
    const node = await testNode(t, options);
    const token = (
      await run(['token', '--user', 'me', '--data', node.data], options)
    ).stdout.trim();
    const comment = await post(withToken(node, token), 'video', 'hello', {key: 'once'});
    // Longer than a piece, and followed by the paste's state, so that its shard comes in two.
    const text = randomBytes(3 * 2 ** 20).toString('hex');
    const {shortlink} = await create(anonymous(node), text);

    const {folder, said} = await backUp(t, node, options);
    assert.match(said, /holds the secret/);
    execFileSync('sha256sum', ['--check', '--strict', 'SHA256SUMS'], {cwd: folder});
    for (const name of ['.', ...fs.readdirSync(folder)]) {
      assert.equal(fs.statSync(join(folder, name)).mode & 0o077, 0, `others may read ${name}`);
    }
    await post(withToken(node, token), 'video', 'too late');

    const restored = await testNode(t, {...options, data: await restore(t, folder, options)});
    const client = withToken(restored, token);
    assert.deepEqual(await post(client, 'video', 'hello', {key: 'once'}), comment);
    assert.deepEqual(await history(client, 'video'), [comment]);
    assert.ok((await client.get(`/raw/${shortlink}`)).text === text);
  });

  it('is refused when it is damaged, and overwrites nothing', async (t) => {
    const node = await testNode(t, {set});
    await post(signedIn(node, 'me'), 'video');
    const {folder, said} = await backUp(t, node);
    assert.match(said, /secret .* not in it/);

    const part = 'shard-07.zst';
    const newer = (text) => `${text}`.replace('"format":1', '"format":99');
    const damages = [
      [/shard-07.zst does not match/, (at) => change(join(at, part), flipByte)],
      [/shard-07.zst does not match/, (at) => fs.truncateSync(join(at, part), 5)],
      [/shard-07.zst is missing/, (at) => fs.rmSync(join(at, part))],
      [/manifest.json does not match/, (at) => change(join(at, 'manifest.json'), flipByte)],
      [/has no SHA256SUMS/, (at) => fs.rmSync(join(at, 'SHA256SUMS'))],
      [/does not list/, (at) => change(join(at, 'SHA256SUMS'), (s) => `${s}`.replace(/.*\n/, ''))],
      [/shard-07.zst cannot be read/, (at) => forge(at, part, (bytes) => bytes.subarray(0, -1))],
      [/format version 99/, (at) => forge(at, 'manifest.json', newer)],
    ];
    for (const [reason, damage] of damages) {
      const scratch = await testFolder(t);
      const [copy, data] = [join(scratch, 'copy'), join(scratch, 'data')];
      fs.cpSync(folder, copy, {recursive: true});
      damage(copy);
      expectFailure(await run(['restore', copy, '--data', data]), reason);
      assert.deepEqual(fs.existsSync(data) ? fs.readdirSync(data) : [], []);
    }

    expectFailure(await run(['restore', folder, '--data', node.data]), /never overwritten/);
    expectFailure(await run(['backup', folder, '--url', node.url]), /already holds/);
    assert.equal((await history(anonymous(node), 'video')).length, 1);
    await restore(t, folder);
  });

  it('keeps only the latest few snapshots, until they are let go', async (t) => {
    const admin = signedIn(await testNode(t), 'admin', 'admin');
    const ids = [];
    while (ids.length < 5) ids.push(expectStatus(await admin.post('/admin/backups'), 201).id);
    const [oldest, path] = ids.map((id) => `/admin/backups/${id}`);
    expectProblem(await admin.get(`${oldest}/local/shard-00`), 404, 'not_found');
    expectProblem(await admin.get(`${path}/local/shard-00?cursor=AAAA`), 400, 'invalid_request');
    expectProblem(await admin.get(`${path}/local/shard-64`), 404, 'not_found');
    expectStatus(await admin.get(`${path}/local/shard-00`), 200);
    expectStatus(await admin.delete(path), 204);
    expectProblem(await admin.get(`${path}/local/shard-00`), 404, 'not_found');
  });
});
