import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {checked, expectVerdict, judge, JUDGE, save, stdinProblem} from '../judge/support.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {connect} from '../support/socket.js';
import {listen} from '../support/sse.js';
import {eventually} from '../support/wait.js';
import {Cup, inMinutes, RIGHT, WRONG} from './support.js';

describe('a contest', {concurrency: true}, () => {
  const server = suiteServer(JUDGE);
  const nobody = () => anonymous(server);

  it('is refused with the field at fault', async () => {
    const cup = await Cup.make(server, 'faulty');
    for (const [fields, detail] of [
      [{title: ' '}, /title/],
      [{startsAt: 'tomorrow'}, /startsAt/],
      [{durationMinutes: 0}, /durationMinutes/],
      [{durationMinutes: 1e300}, /durationMinutes/],
      [{freezeMinutes: 91}, /freezeMinutes/],
      [{scoring: 'ioi'}, /scoring/],
      [{problems: []}, /problems/],
      [{problems: ['faulty-a', 'faulty-a']}, /faulty-a twice/],
      [{problems: ['missing']}, /no problem missing/],
    ]) {
      const reply = await cup.admin.put(cup.path, {...cup.fields, ...fields});
      expectProblem(reply, 400, 'invalid_request', detail);
    }
    for (const query of ['limit=0', 'page=0', 'cells=1', 'view=all', 'around=%ff']) {
      expectStatus(await nobody().get(`/leaderboard/faulty?${query}`), 400);
    }
    for (const path of [
      '/leaderboard/none',
      '/leaderboard/faulty?around=u',
      '/events/leaderboard/none',
    ]) {
      expectProblem(await nobody().get(path), 404, 'not_found');
    }
  });

  it('gives nothing of a hidden problem away until its timer starts it', async () => {
    const cup = await Cup.make(server, 'timed', {startsAt: inMinutes(60)});
    const user = await cup.enter('early');
    const stream = await listen(server, 'competitions/timed');
    await stream.showing({status: 'upcoming', problemCount: 2});
    const paths = [cup.path, '/competitions', '/leaderboard/timed?cells=true', '/problems?q=timed'];
    for (const path of paths) assert.doesNotMatch((await user.get(path)).text, /timed-a|Say ok/);
    assert.doesNotMatch(JSON.stringify(stream.events), /timed-a|Say ok/);
    assert.doesNotMatch((await user.get('/problem-tags')).text, /timed/);
    expectStatus(await user.get('/problems/timed-a'), 404);
    for (const action of ['run', 'submit']) {
      const body = {...RIGHT, competitionId: 'timed', input: ''};
      expectStatus(await user.post(`/problems/timed-a/${action}`, body), 404);
    }

    await cup.save({startsAt: inMinutes(0.005)});
    await stream.showing({status: 'running', durationMinutes: 90, scoring: 'time'});
    assert.deepEqual(stream.latest.data.problems, cup.problems);
    await cup.revealed();
    expectVerdict(await cup.judge(user, 0), 'accepted');
  });

  it('admits a submission once, or says why not', async () => {
    const cup = await Cup.make(server, 'strict');
    await save(server, 'open', stdinProblem([['', 'ok']]));
    await new Cup(server, 'later').save({startsAt: inMinutes(60), problems: ['open']});
    const user = await cup.enter('entrant');
    await cup.enter('entrant');
    const post = (client, problem, competitionId, key) =>
      client.post(`/problems/${problem}/submit`, {...RIGHT, competitionId}, {key});
    expectProblem(
      await post(signedIn(server, 'other'), 'strict-a', 'strict'),
      409,
      'not_registered',
    );
    expectProblem(await post(user, 'open', 'strict'), 409, 'problem_not_in_competition');
    expectProblem(await post(user, 'open', 'later'), 409, 'competition_not_started');
    expectProblem(await post(user, 'strict-a'), 409, 'problem_in_competition');

    expectStatus(await post(user, 'open', undefined, 'key'), 202);
    const first = expectStatus(await post(user, 'strict-a', 'strict', 'key'), 202);
    assert.deepEqual(expectStatus(await post(user, 'strict-a', 'strict', 'key'), 202), first);
    await cup.endIn(500);
    const {progress} = await cup.until('final standings', ({final}) => final);
    assert.equal(progress.submissions, 1);
    await cup.shows(['1 entrant 1']);
    expectProblem(await post(user, 'strict-b', 'strict'), 409, 'competition_over');
    expectVerdict(await judge(user, 'strict-b', RIGHT), 'accepted');
  });

  it('serves pages, the rows around a user, an ETag and pushes', async () => {
    const cup = await Cup.make(server, 'ranked', {scoring: 'icpc'});
    const [a, b] = await Promise.all([...'abcde'].map((user) => cup.enter(user)));
    const pushes = await (await connect(server)).subscribe('leaderboard/ranked');
    await cup.judge(a, 0, WRONG);
    expectVerdict(await cup.judge(b, 0, {language: 'python', code: '('}), 'compile_error');
    const solve = await cup.judge(a, 0);
    await cup.judge(b, 0);
    const board = await cup.shows(['1 b 1', '2 a 1', '3 c 0', '3 d 0', '3 e 0']);
    const timeSeconds = Math.floor(
      (Date.parse(solve.submittedAt) - Date.parse(cup.fields.startsAt)) / 1000,
    );
    assert.deepEqual(board.items[1], {
      ...{rank: 2, userId: 'a', name: 'a', solved: 1, timeSeconds},
      penaltyMinutes: Math.floor(timeSeconds / 60) + 20,
      cells: [
        {problemId: 'ranked-a', solved: true, rejected: 1, pending: 0, timeSeconds},
        {problemId: 'ranked-b', solved: false, rejected: 0, pending: 0},
      ],
    });
    await eventually('the push', () => pushes.latest?.data.items[0].userId === 'b');

    const users = async (path) =>
      (await nobody().get(path)).body.items.map((row) => row.userId).join('');
    assert.equal(await users('/leaderboard/ranked?page=2&limit=2'), 'cd');
    assert.equal(await users('/leaderboard/ranked?page=9'), '');
    assert.equal(await users('/leaderboard/ranked?around=c&limit=3'), 'acd');
    assert.equal(await users('/leaderboard/ranked?around=e&limit=3'), 'cde');
    assert.equal(await users(`${cup.path}/leaderboard?top=1`), 'b');

    const {etag} = (await nobody().get('/leaderboard/ranked')).headers;
    const poll = () => nobody().get('/leaderboard/ranked', {headers: {'if-none-match': etag}});
    expectStatus(await poll(), 304);
    await cup.judge(a, 1);
    await eventually('another ETag', async () => (await poll()).status === 200);
  });

  it('shows a frozen result to its owner and to admins alone, until that is lifted', async () => {
    const cup = await Cup.make(server, 'frozen', {freezeMinutes: 85});
    const [a, b] = [await cup.enter('a'), await cup.enter('b')];
    const pushes = await listen(server, 'leaderboard/frozen');
    const {id} = expectVerdict(await cup.judge(b, 0), 'accepted');
    await cup.shows(['1 b 1', '2 a 0'], cup.admin);
    for (const client of [nobody(), a, b]) {
      const board = await cup.shows(['1 a 0', '1 b 0'], client);
      assert.deepEqual([board.frozen, board.items[1].cells[0].pending], [true, 1]);
      for (const path of ['/leaderboard/frozen?around=b', `${cup.path}/leaderboard`]) {
        assert.doesNotMatch((await client.get(path)).text, /"solved":1/);
      }
    }
    for (const path of [`/check/${id}`, `/submissions/${id}`, `/events/submissions/${id}`]) {
      expectStatus(await a.get(path), 404);
    }
    for (const part of ['standings.csv', 'scoreboard', 'submissions']) {
      expectStatus(await b.get(`${cup.path}/${part}`), 403);
    }
    const exported = await cup.admin.get(`${cup.path}/scoreboard?view=public`);
    assert.doesNotMatch(exported.text + JSON.stringify(pushes.events), /solved":(1|true)/);

    expectStatus(await cup.admin.post(`${cup.path}/unfreeze`), 200);
    await cup.shows(['1 b 1', '2 a 0']);
    await pushes.showing({frozen: false});
    assert.equal(pushes.latest.data.items[0].solved, 1);
  });

  it('follows rejudges and disqualifications down as well as up', async () => {
    const cup = await Cup.make(server, 'mended');
    const [a, b] = [await cup.enter('a/1'), await cup.enter('b')];
    const {id} = await cup.judge(a, 0);
    await cup.judge(b, 0, WRONG);
    await cup.shows(['1 a/1 1', '2 b 0']);

    await save(server, 'mended-a', stdinProblem([['', 'no']], {hidden: true}));
    expectStatus(await cup.admin.post(`/submissions/${id}/rejudge`), 202);
    await cup.shows(['1 a/1 0', '1 b 0']);
    expectStatus(await cup.admin.post(`${cup.path}/problems/mended-a/rejudge`), 202);
    await cup.shows(['1 b 1', '2 a/1 0']);
    await checked(a, await cup.submit(a, 1));

    const sentence = `${cup.path}/disqualified/a%2F1`;
    expectStatus(await cup.admin.put(sentence), 204);
    const {items} = await cup.shows(['1 b 1', '2 a/1 0'], cup.admin);
    assert.equal(items[1].disqualified, true);
    const again = await a.post('/problems/mended-a/submit', {...WRONG, competitionId: 'mended'});
    expectProblem(again, 409, 'disqualified');
    expectStatus(await cup.admin.delete(sentence), 204);
    await cup.judge(a, 0, WRONG);
    await cup.shows(['1 a/1 2', '2 b 1']);
  });

  it('tells its followers of an announcement and of an extension', async () => {
    const cup = await Cup.make(server, 'told');
    const announce = (message) => cup.admin.post(`${cup.path}/announcements`, {message});
    const first = expectStatus(await announce('First'), 201);
    const socket = await connect(server);
    const news = await socket.subscribe('announcements/told', 0);
    const contest = await socket.subscribe('competitions/told');
    const second = expectStatus(await announce('Second'), 201);
    expectStatus(await cup.admin.post(`${cup.path}/extend`, {minutes: 15}), 200);
    assert.deepEqual(
      (await news.take(2)).map(({data}) => data),
      [first, second],
    );
    await contest.showing({durationMinutes: 105});
    assert.deepEqual((await nobody().get(`${cup.path}/announcements`)).body.items, [second, first]);
  });
});
