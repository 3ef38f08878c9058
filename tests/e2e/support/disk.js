// A disk that a test can fill: a small tmpfs in a mount namespace of the test's own. It needs no
// privileges, and vanishes with the process that holds the namespace.
import assert from 'node:assert/strict';
import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {testFolder} from './fixtures.js';
import {within} from './wait.js';

const UNSHARE = ['--user', '--map-root-user', '--mount'];

/** Why this machine cannot make such a disk, or false if it can. */
export function smallDiskObstacle() {
  const {status} = spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'probe', tmpdir()]);
  return status !== 0 && 'this machine allows no mount in a user namespace';
}

/** Gives the disk's `path`, which only a program started through `launcher` sees as that disk. */
export async function smallDisk(t, mebibytes) {
  const path = await testFolder(t);
  const script = `mount -t tmpfs -o size=${mebibytes}m small "$0" && echo mounted && read line`;
  const holder = spawn('unshare', [...UNSHARE, 'sh', '-c', script, path], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => holder.stdin.end());
  await within('the mount', once(holder.stdout, 'data'));

  const ballast = `/proc/${holder.pid}/root${path}/ballast`;
  const tooMuch = Buffer.alloc((mebibytes + 1) * 1024 * 1024);
  return {
    path,
    launcher: ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'],
    fill: () => assert.throws(() => writeFileSync(ballast, tooMuch), {code: 'ENOSPC'}),
    free: () => rmSync(ballast),
  };
}
