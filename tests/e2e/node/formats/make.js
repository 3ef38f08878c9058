// Stores a sample of every service with the program as it is now, for all later ones to open:
//
//   scripts/delegate node tests/e2e/node/formats/make.js NAME
//
// NAME.tar.gz has a data directory as a crash leaves it, and a backup of it. NAME.json has what
// some routes must say of either. Never make a sample again: add another.
import {execFileSync} from 'node:child_process';
import {mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {Cup, WRONG} from '../../contests/support.js';
import {judge, save, stdinProblem} from '../../judge/support.js';
import {create, hitsOf} from '../../paste/support.js';
import {post, remove} from '../../support/comments.js';
import {expectStatus} from '../../support/expect.js';
import {signedIn} from '../../support/http.js';
import {startNode} from '../../support/node.js';
import {newLot} from '../../support/parking.js';
import {run} from '../../support/program.js';
import {eventually} from '../../support/wait.js';

const SETTINGS = {services: 'live,judge,parking,paste', 'parking.hold_seconds': 3};
// These depend on when a sample is opened.
const PASSING = /^(expiredAt|updatedAt|readAt)$/;

// Each stores something as the user `owner`, and gives the paths that show it.

async function comments(node, owner) {
  for (const message of ['first', 'deleted', 'третий 🎬']) await post(owner, 'sample', message);
  await remove(owner, 'sample', 2);
  expectStatus(await owner.put('/comments/sample/mutes/troll', {}), 200);
  return ['/comments/sample', '/comments/sample/mutes'];
}

async function pastes(node, owner) {
  const short = await create(owner, 'short\r\n', {expiration_length_in_minutes: 50_000_000});
  const long = await create(owner, 'long '.repeat(1000));
  await owner.get(`/raw/${short.shortlink}`);
  await eventually('the hit', () => hitsOf(owner, short.shortlink));
  const texts = [short, long].map(({shortlink}) => `/api/v1/paste?shortlink=${shortlink}`);
  return ['/api/v1/stats', ...texts];
}

async function problems(node, owner) {
  await save(node, 'echo', stdinProblem([['1\n', '1\n', true]], {tags: ['sample']}));
  const {id} = await judge(owner, 'echo', {language: 'python', code: 'print(input())'});
  return ['/problems', '/problems/echo', '/submissions', `/submissions/${id}`];
}

async function contest(node) {
  const cup = await Cup.make(node, 'cup', {scoring: 'icpc'});
  const [solver] = [await cup.enter('solver'), await cup.enter('idler')];
  await cup.judge(solver, 0, WRONG);
  await cup.judge(solver, 0);
  await cup.endIn(200);
  await cup.until('final standings', ({final}) => final);
  return [cup.path, '/leaderboard/cup?cells=true', `${cup.path}/submissions`];
}

// The second hold is still running when the node is killed.
async function lots(node, owner) {
  const lot = await newLot(node, {id: 'sample'});
  await lot.book(owner, 'IN1');
  await lot.report('car_in', 'IN1');
  await lot.book(owner, 'LATE2');
  return ['/bookings', lot.path, `${lot.path}/cars`, '/lots?bbox=37,55,38,56'];
}

const name = process.argv[2];
if (!name) throw new Error('Usage: make.js NAME');
const here = (suffix) => fileURLToPath(new URL(name + suffix, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'odeon-sample-'));
const node = await startNode({set: SETTINGS, data: join(scratch, 'data')});
const owner = signedIn(node, 'owner', 'admin');
const paths = [];
for (const store of [comments, pastes, problems, contest, lots]) {
  paths.push(...(await store(node, owner)));
}
await run(['backup', join(scratch, 'backup'), '--url', node.url]);
await node.kill();
execFileSync('tar', ['-czf', here('.tar.gz'), '--numeric-owner', '-C', scratch, '.']);

await node.restart();
await eventually('the hold to end', async () => {
  const {items} = (await owner.get('/lots?bbox=37,55,38,56')).body;
  return items[0].held === 0 && (await owner.get('/bookings')).body.items[0].status === 'expired';
});
const answers = {};
for (const path of paths) answers[path] = expectStatus(await owner.get(path), 200);
const lasting = (member, value) => (PASSING.test(member) ? undefined : value);
writeFileSync(here('.json'), `${JSON.stringify(answers, lasting, 1)}\n`);
await node.stop();
rmSync(scratch, {recursive: true});
