import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {startCluster} from '../support/cluster.js';
import {NO_SECRET} from '../support/commands.js';
import {expectFailure, expectProblem} from '../support/expect.js';
import {anonymous, signedIn} from '../support/http.js';
import {freePort} from '../support/ports.js';
import {run} from '../support/program.js';

describe('the console', () => {
  let cluster;
  before(async () => (cluster = await startCluster()));
  after(() => cluster?.stop());

  const terminal = (args, env) =>
    run(['console', ...args], {env: {ODEON_URL: cluster.url, ...env}});

  async function printed(args, env) {
    const {code, stdout, stderr} = await terminal(args, env);
    assert.equal(code, 0, stderr);
    return stdout;
  }

  const json = async (...words) => JSON.parse(await printed(['--json', ...words]));

  it('is for admins alone', async () => {
    const ask = (client) => [
      client.get('/admin/cluster'),
      client.post('/admin/console', {command: 'drain n1'}),
    ];
    for (const reply of ask(anonymous(cluster))) expectProblem(await reply, 401, 'token_required');
    for (const reply of ask(signedIn(cluster, 'staff', 'moderator'))) {
      expectProblem(await reply, 403, 'forbidden');
    }
    await cluster.seesNode(cluster.nodes[0], {state: 'up'});
  });

  it('shows the nodes as a table, or as JSON', async () => {
    const table = await printed(['nodes']);
    for (const {name} of cluster.nodes) assert.match(table, new RegExp(`^${name} .*\\bup\\b`, 'm'));
    const rows = await json('nodes');
    assert.deepEqual(
      rows.map(({name, state}) => `${name} ${state}`),
      ['n1 up', 'n2 up', 'n3 up'],
    );
  });

  it('agrees with /admin/cluster on where each shard and each entity is', async () => {
    const {nodes, shards} = await cluster.status();
    assert.deepEqual(await json('shards'), shards);
    for (const {name, primaries} of nodes) {
      assert.equal(primaries, shards.filter(({primary}) => primary === name).length);
    }
    const [{shard, primary}] = await json('where', 'video', 'demo');
    assert.equal(primary, shards.find(({id}) => id === shard).primary);
  });

  it('says what is wrong with a command, and fails', async () => {
    const mistakes = [
      [400, 'shrads', /shrads/],
      [400, 'where video', /KIND ID/],
      [400, 'where vodeo demo', /KIND must be one of .*video/],
      [400, 'drain', /NODE/],
      [409, 'drain n9', /n9/],
      [409, 'remove n1', /n1/],
    ];
    for (const [status, command, reason] of mistakes) {
      assert.equal((await cluster.command(command)).status, status, command);
      expectFailure(await terminal(command.split(' ')), reason);
    }
  });

  it('takes a token in place of the secret', async () => {
    const as = (role) => ({...NO_SECRET, ODEON_TOKEN: cluster.token({roles: [role]})});
    assert.match(await printed(['nodes'], as('admin')), /n1/);
    expectFailure(await terminal(['nodes'], as('moderator')), /admin/);
    expectFailure(await terminal(['nodes'], NO_SECRET), /secret/);
  });

  it('names the node that it cannot reach', async () => {
    const address = `127.0.0.1:${await freePort()}`;
    expectFailure(await terminal(['--url', `http://${address}`, 'nodes']), new RegExp(address));
  });
});
