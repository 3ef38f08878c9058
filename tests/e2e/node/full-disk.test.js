import assert from 'node:assert/strict';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {history, post, postMany, range} from '../support/comments.js';
import {smallDisk, smallDiskObstacle} from '../support/disk.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {Ledger} from '../support/ledger.js';
import {connectAs} from '../support/socket.js';
import {watch} from '../support/viewers.js';
import {eventually} from '../support/wait.js';

const DISK_MIB = 16;
const FILLER = '🎬'.repeat(1900);

const send = (client, n) =>
  client.post('/comments/video', {message: `${n} ${FILLER}`}, {key: `key-${n}`});

/** A node that has taken comments until its disk failed, and what its clients were told. */
async function nodeWithFullDisk(t) {
  const disk = await smallDisk(t, DISK_MIB);
  const node = await testNode(t, {data: join(disk.path, 'data'), launcher: disk.launcher});
  const [author, viewer] = [await connectAs(node, 'author'), await watch(node, 'comments/video')];
  const untouched = await postMany(author, 'untouched', 3);
  const [ledger, unknown] = [new Ledger(), []];

  let [sent, hasFailed] = [0, false];
  const sendSome = () =>
    Promise.all(
      range(sent + 1, (sent += 16)).map(async (n) => {
        const reply = await send(author, n);
        if (reply.status === 201) return ledger.acknowledged.push(reply.body);
        hasFailed = true;
        if (reply.status !== 504) return expectProblem(reply, 503, 'storage_failed');
        expectProblem(reply, 504, 'outcome_unknown');
        unknown.push(n);
      }),
    );
  await sendSome();
  assert.equal(hasFailed, false, 'writes failed while the disk had room');
  disk.fill();
  await eventually('a write to fail', () => sendSome().then(() => hasFailed));
  return {disk, node, viewer, ledger, unknown, untouched};
}

/** Retries the writes whose outcome was unknown, and checks that the node is whole again. */
async function expectNothingLost(node, ledger, unknown) {
  const author = signedIn(node, 'author');
  for (const n of unknown) ledger.acknowledged.push(expectStatus(await send(author, n), 201));
  ledger.acknowledged.push(await post(author, 'video'));
  ledger.check(await history(author, 'video'));
  assert.equal((await author.get('/comments/video')).body.stale, undefined);
  expectStatus(await author.get('/readyz'), 200);
}

describe('a full disk', {skip: smallDiskObstacle()}, () => {
  it('refuses writes with a clear error, and the node is alive but not ready', async (t) => {
    const {node} = await nodeWithFullDisk(t);
    const reply = await signedIn(node, 'author').post('/comments/other', {message: 'hi'});
    expectProblem(reply, 503, 'storage_failed', /disk/);
    expectStatus(await anonymous(node).get('/healthz'), 200);
    expectStatus(await anonymous(node).get('/readyz'), 503);
    await eventually('the cause in the log', () => /No space left/.test(node.log));
  });

  it('still serves what was acknowledged, marked stale', async (t) => {
    const {node, ledger, untouched} = await nodeWithFullDisk(t);
    for (const path of ['/comments/video', '/comments/untouched', '/comments/video/settings']) {
      assert.equal(expectStatus(await anonymous(node).get(path), 200).stale, true);
    }
    assert.deepEqual(await history(anonymous(node), 'untouched'), untouched);
    ledger.check(await history(anonymous(node), 'video'));
  });

  it('goes on refusing writes when space returns, until the restart', async (t) => {
    const {disk, node, ledger} = await nodeWithFullDisk(t);
    disk.free();
    expectProblem(await send(signedIn(node, 'author'), 0), 503, 'storage_failed');
    ledger.check(await history(anonymous(node), 'video'));
  });

  it('is named by a node that cannot start on it, and nothing is lost by trying', async (t) => {
    const {disk, node, ledger, unknown} = await nodeWithFullDisk(t);
    await node.shutDown();
    disk.fill(); // Takes what the shutdown gave back.
    await assert.rejects(node.restart(), /"code":1.*No space left/s);
    disk.free();
    await node.restart();
    await expectNothingLost(node, ledger, unknown);
  });

  for (const [name, end] of [
    ['a shutdown', (node) => node.shutDown()],
    ['kill -9', (node) => node.kill()],
  ]) {
    it(`has lost nothing after ${name}, once there is room again`, async (t) => {
      const {disk, node, viewer, ledger, unknown} = await nodeWithFullDisk(t);
      await end(node);
      await viewer.ended();
      ledger.delivered = viewer.events.map((event) => event.data);
      disk.free();
      await node.restart();
      await expectNothingLost(node, ledger, unknown);
    });
  }
});
