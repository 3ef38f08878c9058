import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {readdir, readFile} from 'node:fs/promises';
import {describe, it} from 'node:test';
import {NO_SECRET, workplace} from '../support/commands.js';
import {history, post} from '../support/comments.js';
import {expectFailure, expectStatus} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {eventually} from '../support/wait.js';

const LIVE = ['--set', 'services=live'];

describe('the data directory', () => {
  it('is ./data by default, and is made with its parents under any name', async (t) => {
    const here = await workplace(t);
    await here.serve(LIVE);
    assert.ok(existsSync(here.path('data/FORMAT')));
    await here.serve([...LIVE, '--data', 'new parent/данные/']);
    assert.ok(existsSync(here.path('new parent/данные/FORMAT')));
  });

  it('is refused while another node uses it, and that one goes on', async (t) => {
    const [here, node] = [await workplace(t), await testNode(t)];
    expectFailure(await here.tryToServe(...LIVE, '--data', node.data), /in use/);
    await post(signedIn(node, 'author'), 'video');
  });

  it('is refused by its version if that is newer, and left as it is', async (t) => {
    const here = await workplace(t);
    await here.serve(LIVE);
    await here.write('data/FORMAT', '999\n');
    expectFailure(await here.tryToServe(...LIVE), /format version 999/);
    assert.equal(await readFile(here.path('data/FORMAT'), 'utf8'), '999\n');
  });

  it("is refused if it holds someone else's files, or is a file", async (t) => {
    const here = await workplace(t);
    await here.write('data/notes.txt', 'not ours');
    expectFailure(await here.tryToServe(...LIVE), /notes\.txt/);
    expectFailure(await here.tryToServe(...LIVE, '--data', 'data/notes.txt'), /notes\.txt/);
    assert.deepEqual(await readdir(here.path('data')), ['notes.txt']);
  });
});

describe('--demo', () => {
  const samplesOf = (server) => history(anonymous(server), 'demo');

  it('runs every service with guests and samples, in ./demo-data', async (t) => {
    const here = await workplace(t, NO_SECRET);
    await here.serve(['--demo'], async (server) => {
      const {services, guests} = (await anonymous(server).get('/info')).body;
      assert.ok(services.includes('live') && guests);
      assert.notDeepEqual(await samplesOf(server), []);
    });
    assert.deepEqual(await readdir(here.path('.')), ['demo-data']);
  });

  it("prints an admin's sign-in link, with the token where no server sees it", async (t) => {
    const here = await workplace(t, NO_SECRET);
    await here.serve(['--demo'], async (server) => {
      const findLink = () => /(http\S+)#\S*?([\w-]+\.[\w-]+\.[\w-]+)\s/.exec(server.program.stdout);
      const [, page, token] = await eventually('the link', findLink);
      assert.equal(new URL(page).origin, server.url);
      expectStatus(await withToken(server, token).get('/comments/any/mutes'), 200);
    });
  });

  it('adds its samples only once', async (t) => {
    const here = await workplace(t);
    const first = await here.serve(['--demo'], samplesOf);
    assert.deepEqual(await here.serve(['--demo'], samplesOf), first);
  });

  it('refuses a directory that holds other data, and leaves it as it is', async (t) => {
    const here = await workplace(t);
    await here.serve([...LIVE, '--data', 'real']);
    expectFailure(await here.tryToServe('--demo', '--data', 'real'), /demo/);
    assert.deepEqual(await here.serve([...LIVE, '--data', 'real'], samplesOf), []);
  });
});
