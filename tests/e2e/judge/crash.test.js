import assert from 'node:assert/strict';
import {readdirSync, readFileSync} from 'node:fs';
import {describe, it} from 'node:test';
import {testNode, testServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';
import {Burst} from './burst.js';
import {checked, expectVerdict, JUDGE, save, stdinProblem, submit} from './support.js';

function childrenOf(pid) {
  const list = (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8');
  return readdirSync(`/proc/${pid}/task`).flatMap((thread) => list(thread).match(/\d+/g) ?? []);
}

describe('a crash', () => {
  it('in the middle of 200 submissions leaves each with exactly one verdict', async (t) => {
    const server = await testServer(t, JUDGE);
    const burst = await Burst.submit(server, 200);
    for (const left of [150, 75]) {
      await burst.untilLeft(left);
      await server.kill();
      await server.restart();
    }
    await burst.expectOneVerdictEach();
  });

  it("of a sandbox is the system's fault, so the job runs again", async (t) => {
    const node = await testNode(t, JUDGE);
    const user = signedIn(node, 'user');
    await save(node, 'ok', stdinProblem([['', 'ok']]));
    const code = 'import time; time.sleep(1); print("ok")';
    const id = await submit(user, 'ok', {language: 'python', code});

    const runsIt = (pid) =>
      readFileSync(`/proc/${pid}/cmdline`, 'utf8').endsWith('/in/solution.py\0');
    const sandbox = await eventually('its sandbox', () => {
      try {
        return childrenOf(node.pid).find(runsIt);
      } catch {
        return undefined; // A process ended while it was being read.
      }
    });
    process.kill(Number(sandbox), 'SIGKILL');
    expectVerdict(await checked(user, id), 'accepted');
    assert.match(node.log, /the sandbox was killed/);
  });
});

describe('a node that cannot make sandboxes', () => {
  it('says how to mend that, takes no submissions, and serves the rest', async (t) => {
    // In a mount namespace of its own, it sees no cgroups.
    const hide = 'mount -t tmpfs none /sys/fs/cgroup && exec "$@"';
    const launcher = ['unshare', '--map-root-user', '--mount', 'sh', '-c', hide, 'sh'];
    const node = await testNode(t, {set: {services: 'live,judge'}, launcher});
    const user = signedIn(node, 'user');
    await save(node, 'ok', stdinProblem([['', 'ok']]));

    assert.match(node.log, /the judge is off: .*Delegate=yes/);
    const body = {language: 'python', code: 'print("ok")', message: 'Hello'};
    assert.equal((await user.send('POST', '/problems/ok/submit', {body})).body.code, 'judge_off');
    assert.equal((await user.send('POST', '/comments/video', {body})).status, 201);
  });
});
