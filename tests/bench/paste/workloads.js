// Each workload gives rows of `[what, Odeon's result, the name of the peer, its result]`.

import {execFileSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {userInfo} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {generate, measure, numberIn} from '../harness/cost.js';
import {startPostgres} from '../harness/postgres.js';
import {PinnedProcess, freePort} from '../harness/process.js';
import {Collection} from './collection.js';

const POPULAR_PASTES = 1000;
const BYTES_OF_EACH_SIZE = 400 * 2 ** 20;
// Odeon sends its hits to the ledger every two seconds.
const hitsToBeStored = () => sleep(2100);

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const best = (results) => results.sort((a, b) => b.perCpuSecond - a.perCpuSecond)[0];

async function wrk({bench, seconds}, {address}, args) {
  const output = await generate(bench, [
    ...['wrk', '-t1', '-c64', `-d${seconds}`, '--timeout=10', '-s', here('wrk.lua')],
    ...[`http://${address}`, '--', ...args.map(String)],
  ]);
  if (/Non-2xx|Socket errors/.test(output)) throw new Error(output);
  return numberIn(output, /(\d+) requests in/);
}

/** Reads of the first `count` of `pastes`, after a second of them to warm up. */
async function reads(run, server, pastes, count, finish) {
  const args = ['read', pastes.file, count];
  await pastes.checkServedBy(server.address, count);
  await wrk({...run, seconds: 1}, server, args);
  await finish?.();
  return measure(server.process, () => wrk(run, server, args), finish);
}

async function nginxReads(run, count, cache) {
  const {bench, pastes} = run;
  // In memory, since a virtual machine may drop so many files from its page cache.
  const folder = mkdtempSync('/dev/shm/odeon-bench-');
  process.on('exit', () => rmSync(folder, {recursive: true}));
  pastes.writeFiles(folder, count);
  const [port, config] = [await freePort(), join(bench.scratch, 'nginx.conf')];
  const values = {PORT: port, ROOT: folder, CACHE: cache};
  const template = readFileSync(here('nginx.conf'), 'utf8');
  writeFileSync(
    config,
    template.replace(/@(\w+)@/g, (_, name) => values[name]),
  );
  const child = new PinnedProcess(bench.serverCore, [
    ...['/usr/sbin/nginx', '-e', 'stderr', '-p', bench.scratch, '-c', config],
    ...['-g', `user ${userInfo().username}; worker_rlimit_nofile 4096;`],
  ]);
  const address = `127.0.0.1:${port}`;
  await child.waitUntil(() => fetch(`http://${address}`).catch(() => false));
  return reads(run, {process: child, address}, pastes, count).finally(() => child.stop());
}

async function hitsOf({odeon, pastes}, count) {
  let sum = 0;
  for (let number = 0; number < count; number++) {
    const path = `/api/v1/paste/stats?shortlink=${pastes.link(number)}`;
    const {months} = await (await fetch(`http://${odeon.address}${path}`)).json();
    for (const {hits} of months) sum += hits;
  }
  return sum;
}

async function popular(run) {
  const count = Math.min(POPULAR_PASTES, run.pastes.count);
  const before = await hitsOf(run, count);
  const odeon = await reads(run, run.odeon, run.pastes, count, hitsToBeStored);
  if ((await hitsOf(run, count)) - before < odeon.operations) throw new Error('Hits were lost');
  return [['Popular reads', odeon, 'nginx', await nginxReads(run, count, 'max=2000')]];
}

async function random(run) {
  // Odeon starts with its files in the page cache.
  execFileSync('sh', ['-c', 'cat data/db/*'], {cwd: run.folder, stdio: 'ignore'});
  const odeon = await reads(run, run.odeon, run.pastes, run.pastes.count, hitsToBeStored);
  return [['Random reads', odeon, 'nginx', await nginxReads(run, run.pastes.count, 'off')]];
}

async function postgresInserts({bench, pastes, seconds}) {
  const postgres = await startPostgres(bench);
  const LINKS = 62 ** 7;
  const statements = [
    'create table pastes (link bigint, created_at timestamptz default now(), body text)',
    `insert into pastes select n * ${Math.floor(LINKS / pastes.count)}::bigint, now(),
     repeat('x', ${pastes.bytes}) from generate_series(1, ${pastes.count}) n`,
    'alter table pastes add primary key (link)',
    'vacuum',
    'checkpoint',
  ];
  postgres.sql(...statements.flatMap((statement) => ['-c', statement]));
  const script =
    `\\set link random(1, ${LINKS})\n` +
    'insert into pastes (link, body) values (:link, :body) on conflict do nothing;\n';
  const variables = {body: `${pastes.text(1)}`};
  const trial = (clients, seconds) =>
    measure(postgres.process, () => postgres.load(script, {clients, seconds, variables}));
  await trial(16, 1); // The first change to a page after a checkpoint logs the whole page.
  const results = [];
  for (const clients of [4, 16, 64]) results.push(await trial(clients, Math.ceil(seconds / 2)));
  await postgres.stop();
  return best(results);
}

async function create(run) {
  const args = ['create', run.corpusFile, run.pastes.bytes];
  // Long enough for several compactions.
  const load = () => wrk({...run, seconds: 3 * run.seconds}, run.odeon, args);
  const odeon = await measure(run.odeon.process, load);
  return [['Creates', odeon, 'PostgreSQL', await postgresInserts(run)]];
}

/** In MiB, so that the two sizes compare. Each size goes to a new node. */
async function sizes(run) {
  const results = [];
  for (const bytes of [2 ** 20, 10_000]) {
    const name = join(run.bench.scratch, `${bytes}`);
    const odeon = await run.start(name);
    const count = Math.round(BYTES_OF_EACH_SIZE / bytes);
    const pastes = new Collection(`${name}.links`, run.pastes.corpus, count, bytes);
    const created = await measure(odeon.process, () => pastes.store(odeon.address));
    const read = await reads({...run, seconds: 2}, odeon, pastes, count, hitsToBeStored);
    await odeon.process.stop();
    const inMiB = ({perCpuSecond, perSecond}) => ({
      perCpuSecond: (perCpuSecond * bytes) / 2 ** 20,
      perSecond: (perSecond * bytes) / 2 ** 20,
    });
    results.push({created: inMiB(created), read: inMiB(read)});
  }
  const [large, small] = results;
  return [
    ['MiB created, in pastes of 1 MiB', large.created, 'In pastes of 10 KB', small.created],
    ['MiB read, in pastes of 1 MiB', large.read, 'In pastes of 10 KB', small.read],
  ];
}

export const workloads = [popular, random, create, sizes];
