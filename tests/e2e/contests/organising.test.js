import assert from 'node:assert/strict';
import {readFile} from 'node:fs/promises';
import {describe, it} from 'node:test';
import {JUDGE} from '../judge/support.js';
import {workplace} from '../support/commands.js';
import {expectFailure, expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {connectAs} from '../support/socket.js';
import {listen} from '../support/sse.js';
import {eventually} from '../support/wait.js';
import {Cup, RIGHT, WRONG} from './support.js';

const lines = (csv) => csv.replace('\uFEFF', '').trimEnd().split('\r\n');
const TOPICS = ['leaderboard', 'competitions', 'announcements'];

describe('an organiser', {concurrency: true}, () => {
  const server = suiteServer(JUDGE);
  const setRoster = (cup, raw) => cup.admin.send('PUT', `${cup.path}/roster`, {raw});

  it('makes a sign-in link for each person on a roster', async (t) => {
    const cup = await Cup.make(server, 'linked');
    const place = await workplace(t);
    await place.write('class.csv', 'Name;Email\r\n=Zoë;z@example.org\r\n');
    const args = ['token', '--roster', 'class.csv', '--url', server.url, '--contest', 'linked'];
    const [header, row] = lines((await place.run(...args)).stdout);
    const [person, token] = row.split('#token=');
    assert.equal(header, 'userId,name,link');
    assert.equal(person, `z@example.org,'=Zoë,${server.url}/app/contests?id=linked`);
    const entry = expectStatus(await withToken(server, token).post(`${cup.path}/register`), 200);
    assert.deepEqual(entry, {competitionId: 'linked', userId: 'z@example.org', name: '=Zoë'});

    await place.write('class.csv', 'id\nsame\nsame\n');
    expectFailure(await place.run(...args), /row 3 of the roster has 'same', as row 2 does/);
    expectFailure(await place.run(...args, '--role', 'admin'), /excludes/);
  });

  it('hides a contest, its board and its topics from all who are not on its roster', async () => {
    const cup = await Cup.make(server, 'private', {rosterOnly: true});
    expectProblem(await setRoster(cup, 'a,b\n'), 400, 'invalid_request', /header/);
    expectStatus(await setRoster(cup, 'id\nmember\n'), 200);
    assert.equal((await cup.save({rosterOnly: undefined})).rosterOnly, true);
    const member = await cup.enter('member');
    const isListed = async (client) => /"private"/.test((await client.get('/competitions')).text);
    await eventually('it to be listed', () => isListed(member));

    const reads = [cup.path, `${cup.path}/announcements`, `${cup.path}/leaderboard`];
    reads.push('/leaderboard/private', '/leaderboard/private?around=member');
    for (const stranger of [anonymous(server), signedIn(server, 'stranger')]) {
      assert.equal(await isListed(stranger), false);
      for (const path of reads) {
        expectStatus(await member.get(path), 200); // So the node has a copy.
        expectProblem(await stranger.get(path), 404, 'not_found');
      }
      for (const topic of TOPICS) {
        await listen(server, `${topic}/private`, {token: member.token});
        expectProblem(await stranger.get(`/events/${topic}/private`), 404, 'not_found');
      }
    }
    expectStatus(await signedIn(server, 'stranger').post(`${cup.path}/register`), 404);

    const invited = await cup.admin.post(`${cup.path}/roster`, {users: ['late', 'member', 'late']});
    assert.equal(expectStatus(invited, 200).progress.rosterSize, 2);
    await cup.enter('late');
  });

  it('ends the streams of those whom a new roster leaves out', async () => {
    const cup = await Cup.make(server, 'shrinking');
    const follow = async (user) => {
      await cup.enter(user);
      const socket = await connectAs(server, user);
      return Promise.all(TOPICS.map((topic) => socket.subscribe(`${topic}/shrinking`)));
    };
    expectProblem(await cup.admin.post(`${cup.path}/roster`, {users: ['a']}), 409, 'no_roster');
    const [a, b, c] = await Promise.all([...'abc'].map(follow));
    for (const [roster, leftOut] of [
      ['id\na\nb', c],
      ['id\na', b],
    ]) {
      expectStatus(await setRoster(cup, roster), 200);
      for (const stream of leftOut) assert.equal((await stream.ended()).status, 404);
    }
    expectStatus(await cup.admin.post(`${cup.path}/announcements`, {message: 'Hello'}), 201);
    await a[2].take(1);
    await a[0].showing({total: 1});
  });

  it('lists and exports standings and sources', async (t) => {
    const cup = await Cup.make(server, 'kept', {scoring: 'icpc'});
    const [a, b] = [await cup.enter('a'), await cup.enter('=b')];
    const tries = [
      await cup.judge(a, 0, WRONG),
      await cup.judge(b, 1, WRONG),
      await cup.judge(a, 0),
    ];
    const [{timeSeconds, penaltyMinutes}] = (await cup.shows(['1 a 1', '2 =b 0'])).items;

    async function listed(query, cursor = '') {
      const path = `${cup.path}/submissions?pageSize=1&${query}&cursor=${cursor}`;
      const {items, nextCursor} = expectStatus(await cup.admin.get(path), 200);
      const found = items.map(({id}) => tries.findIndex((one) => one.id === id));
      return nextCursor ? [...found, ...(await listed(query, nextCursor))] : found;
    }
    assert.deepEqual(await listed('code=true'), [2, 1, 0]);
    assert.deepEqual(await listed('user=a'), [2, 0]);
    assert.deepEqual(await listed('problem=kept-b'), [1]);
    assert.deepEqual(await listed('verdict=wrong_answer'), [1, 0]);

    const place = await workplace(t);
    const args = ['contest', 'export', 'kept', 'out', '--url', server.url];
    assert.match((await place.run(...args)).stdout, /3 submissions/);
    expectFailure(await place.run(...args), /out is not empty/);
    const read = (name) => readFile(place.path(`out/${name}`), 'utf8');
    assert.deepEqual(lines(await read('standings.csv')).slice(1), [
      `1,a,a,1,${timeSeconds},${penaltyMinutes},,${timeSeconds},1,0,,0,0`,
      `2,'=b,'=b,0,0,0,,,0,0,,1,0`,
    ]);
    const {id, submittedAt} = tries[2];
    assert.equal(
      lines(await read('submissions.csv'))[1],
      `${id},${submittedAt},a,a,kept-a,python,accepted,sources/${id}.py`,
    );
    assert.equal(await read(`sources/${id}.py`), RIGHT.code);

    const {state, rows, contest_time} = JSON.parse(await read('scoreboard.json'));
    const time = Math.floor(timeSeconds / 60);
    assert.match(contest_time, /^0:1\d:\d\d\.\d{3}$/);
    assert.deepEqual([state.started, state.ended], [cup.fields.startsAt, null]);
    assert.deepEqual(rows[0], {
      rank: 1,
      team_id: 'a',
      score: {num_solved: 1, total_time: penaltyMinutes, time},
      problems: [
        {problem_id: 'kept-a', num_judged: 2, num_pending: 0, solved: true, time},
        {problem_id: 'kept-b', num_judged: 0, num_pending: 0, solved: false},
      ],
    });
  });
});
