import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {Burst} from '../judge/burst.js';
import {checked, expectVerdict, JUDGE, save, stdinProblem} from '../judge/support.js';
import {expectStatus} from '../support/expect.js';
import {testCluster} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';

describe('the judge on three nodes', () => {
  it("gives each of 200 submissions one verdict when the queue's node is killed", async (t) => {
    const cluster = await testCluster(t, {set: {...JUDGE.set, 'judge.workers': 1}});
    const victim = await cluster.primaryOf('judge-queue', 'main');
    const burst = await Burst.submit(cluster.others(victim)[0], 200);
    await burst.untilLeft(150);
    await victim.kill();
    await burst.expectOneVerdictEach();
  });

  it('keeps a submission on a node that is alone, and judges it afterwards', async (t) => {
    const cluster = await testCluster(t, JUDGE);
    const [, , node] = cluster.nodes;
    const user = signedIn(node, 'user');
    await save(node, 'ok', stdinProblem([['', 'ok']]));
    const post = () =>
      user.send('POST', '/problems/ok/submit', {body: {language: 'python', code: 'print("ok")'}});
    await checked(user, expectStatus(await post(), 202).id);
    await Promise.all(cluster.others(node).map((other) => other.kill()));
    for (const other of cluster.others(node)) await cluster.seesNode(other, {up: false});

    const {id, status} = expectStatus(await post(), 202);
    const check = () => user.send('GET', `/check/${id}`);
    assert.deepEqual([status, (await check()).body.status], ['pending', 'pending']);
    await cluster.restart();
    await eventually('it to arrive', async () => (await check()).body.problemId);
    expectVerdict(await checked(user, id), 'accepted');
  });
});
