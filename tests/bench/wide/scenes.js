// The set-ups in which everything is timed. Each gives a started server, as the tests know one.

import {execFileSync} from 'node:child_process';
import {existsSync, mkdtempSync, readFileSync, renameSync} from 'node:fs';
import {join} from 'node:path';
import {startCluster} from '../../e2e/support/cluster.js';
import {startNode} from '../../e2e/support/node.js';
import {makeCertificate} from '../harness/certificate.js';
import {fillContest, fillServices} from './large.js';

const SETTINGS = {
  services: 'live,parking,judge,paste',
  'auth.guests': true,
  'parking.bookings_per_user': 100_000,
  'parking.hold_seconds': 86_400,
};

function optionsFor(bench, {set, ...more} = {}) {
  return {
    program: join(bench.programs, 'odeon'),
    launcher: ['taskset', '--cpu-list', `${bench.serverCore}`],
    folder: bench.scratch,
    data: mkdtempSync(join(bench.scratch, 'data-')),
    set: {...SETTINGS, ...set},
    ...more,
  };
}

async function startLarge({bench, keep = join(bench.scratch, 'large')}) {
  if (!existsSync(keep)) {
    const node = await startNode(optionsFor(bench, {data: `${keep}.part`}));
    await fillServices(node);
    await node.stop();
    renameSync(node.data, keep);
  }
  const options = optionsFor(bench);
  execFileSync('cp', ['--archive', `${keep}/.`, options.data]);
  return startNode(options);
}

async function startWithTls({bench}) {
  const {certificate, key} = makeCertificate(bench.scratch);
  const set = {'tls.certificate': certificate, 'tls.key': key};
  const node = await startNode(optionsFor(bench, {set}));
  const url = node.url.replace('http', 'https');
  return Object.assign(node, {url, ca: readFileSync(certificate), env: {ODEON_CA: certificate}});
}

function startWithSlowDisk({bench}) {
  const env = {LD_PRELOAD: join(bench.programs, 'libodeon-slow-sync.so')};
  return startNode(optionsFor(bench, {env}));
}

/** `grow` runs once the things that the routes act on are there. */
export const SCENES = [
  {name: 'small', start: ({bench}) => startNode(optionsFor(bench))},
  {name: 'large', start: startLarge, grow: fillContest},
  {name: 'three', start: ({bench}) => startCluster(optionsFor(bench, {data: undefined}))},
  {name: 'tls', start: startWithTls},
  {name: 'slow-disk', start: startWithSlowDisk, addedSyncMs: 5},
];
