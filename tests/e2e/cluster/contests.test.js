import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {Cup, RIGHT, WRONG} from '../contests/support.js';
import {checked, JUDGE} from '../judge/support.js';
import {expectStatus} from '../support/expect.js';
import {testCluster} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';

const SET = {set: {...JUDGE.set, 'judge.workers': 1}};

describe('a contest on three nodes', {concurrency: true}, () => {
  it('loses no submission and changes no rank when its node is killed', async (t) => {
    const cluster = await testCluster(t, SET);
    const victim = await cluster.primaryOf('contest', 'cup');
    const cup = await Cup.make(cluster.others(victim)[0], 'cup', {scoring: 'icpc'});
    const users = await Promise.all([...'abcd'].map((user) => cup.enter(user)));
    for (const [user, problem, solution] of [
      [0, 0],
      [0, 1],
      [1, 0],
      [2, 0, WRONG],
      [2, 0],
    ]) {
      await cup.judge(users[user], problem, solution);
    }
    const before = await cup.shows(['1 a 2', '2 b 1', '3 c 1', '4 d 0']);

    // Wrong answers move no one, and each is counted in a cell.
    const ids = [];
    let killed;
    async function keepTrying(user) {
      for (let count = 0; count < 15; count++) {
        ids.push(await cup.submit(user, 1, WRONG));
        if (ids.length === 15) killed = victim.kill();
      }
    }
    await Promise.all(users.slice(1).map(keepTrying));
    await killed;
    await cup.endIn(1000);
    const {final} = await cup.until('all but the dead node', ({progress}) => {
      return progress.unjudged === 0 && progress.waitingFor.join() === victim.name;
    });
    assert.equal(final, false);

    for (const row of before.items.slice(1)) row.cells[1].rejected = 15;
    assert.deepEqual((await cup.admin.get('/leaderboard/cup?cells=true')).body, before);
    const {items} = (await cup.admin.get(`${cup.path}/submissions?pageSize=45`)).body;
    assert.deepEqual(items.map(({id}) => id).sort(), ids.sort());
    assert.equal(
      expectStatus(await cup.admin.put(`${cup.path}/waived/${victim.name}`), 200).final,
      true,
    );
  });

  it('waits for a node that holds a pending submission, and counts it', async (t) => {
    const cluster = await testCluster(t, SET);
    const [, , node] = cluster.nodes;
    const others = cluster.others(node);
    const cup = await Cup.make(others[0], 'cup');
    await cup.judge(await cup.enter('a'), 0, WRONG);
    const {endsAt} = await cup.endIn(4000);
    await Promise.all(others.map((other) => other.kill()));

    const [user, stranger] = [signedIn(node, 'a'), signedIn(node, 'stranger')];
    const post = async (client) =>
      expectStatus(
        await client.post('/problems/cup-a/submit', {...RIGHT, competitionId: 'cup'}),
        202,
      );
    const [{id, status}, doomed] = await Promise.all([user, stranger].map(post));
    assert.equal(status, 'pending');
    for (const read of ['a read', 'its copy']) {
      assert.equal((await anonymous(node).get('/leaderboard/cup')).body.stale, true, read);
    }
    await node.kill();
    await Promise.all(others.map((other) => other.restart()));
    const waiting = await cup.until(
      'the end',
      ({progress}) => progress.waitingFor.join() === node.name,
    );
    assert.deepEqual([waiting.final, waiting.progress.submissions], [false, 1]);

    await node.restart();
    await cup.until('final standings', ({final}) => final);
    await cup.shows(['1 a 1']);
    assert.ok((await checked(user, id)).submittedAt < endsAt);
    const fate = async () => (await stranger.get(`/check/${doomed.id}`)).body.code;
    assert.equal(await eventually('the refusal', fate), 'not_registered');
  });
});
