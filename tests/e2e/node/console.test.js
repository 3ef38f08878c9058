import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {save, stdinProblem} from '../judge/support.js';
import {history, post, postMany} from '../support/comments.js';
import {expectFailure, expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode, testNode} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {newLot} from '../support/parking.js';
import {run} from '../support/program.js';
import {connectAs} from '../support/socket.js';
import {eventually} from '../support/wait.js';

const ask = (node, command, options) =>
  signedIn(node, 'operator', 'admin').post('/admin/console', {command}, options);
const rows = async (node, command) => expectStatus(await ask(node, command), 200).data;

describe('the console of a single node', () => {
  const node = suiteNode({set: {services: 'live,judge,parking'}});

  it('lists the active entities, and the hottest first', async () => {
    const author = await connectAs(node, 'author');
    await postMany(author, 'busy', 200);
    await postMany(author, 'quiet', 20);
    const ids = async (command) => (await rows(node, command)).map(({id}) => id);
    assert.deepEqual(await ids('hot 2'), ['busy', 'quiet']);
    assert.deepEqual(await ids('entities video'), ['quiet', 'busy']);
    assert.match((await ask(node, 'entities video 1')).body.text, /^1 of 2\.$/m);
    assert.deepEqual(await rows(node, 'mailboxes'), []);
  });

  it('shows the state and the timers of an entity', async () => {
    const lot = await newLot(node, {name: 'North'});
    const booking = await lot.book(signedIn(node, 'driver'), 'AB123');
    const {text, data} = expectStatus(await ask(node, `show lot ${lot.id}`), 200);
    assert.deepEqual([JSON.parse(text)], data);
    assert.match(JSON.stringify(data[0].state), /"North"/);
    assert.ok(data[0].timers.some(({dueAt}) => dueAt === booking.expiresAt));
    assert.deepEqual(await rows(node, 'show lot none'), [{state: {}, timers: [], setAside: []}]);
  });

  it('runs the actions of services, with their arguments as a shell gives them', async () => {
    const name = 'The "Old" Mill \\ East';
    const words = ['lots', 'set', 'mill', `name=${name}`, 'lat=1.5', 'lon=2', 'Capacity=7'];
    const {code, stdout, stderr} = await run(['console', '--url', node.url, ...words]);
    assert.equal(code, 0, stderr);
    assert.match(stdout, /^CAPACITY +7$/m);
    assert.equal((await rows(node, 'lots show mill'))[0].name, name);
    expectFailure(await run(['console', '--url', node.url, 'lots', 'show', 'no']), /no lot no/);

    const {id} = await post(signedIn(node, 'troll'), 'moderated');
    expectStatus(await ask(node, `comments delete moderated ${id}`), 200);
    assert.deepEqual(await history(signedIn(node, 'troll'), 'moderated'), []);
  });

  it('passes a value to a query as it was typed', async () => {
    await save(node, 'plus', stdinProblem([['', '']], {tags: ['c++&more']}));
    await eventually('the problem', async () => (await rows(node, 'problems list')).length);
    assert.equal((await rows(node, 'problems list tag=c++&more')).length, 1);
  });

  it('names what is wrong with a command', async () => {
    const mistakes = [
      ['lots', /followed by one of .*correct/],
      ['lots correct', /usage: lots correct LOT occupied= reason=/],
      ['lots correct mill occupied=many reason=x', /occupied/],
      ['lots correct mill occupied=1 reason=x colour=red', /colour/],
      ['lots correct mill occupied=1 reason="open', /quote/],
      ['lots show ../../metrics', /lot must be/],
      ['hot 0', /from 1 to/],
      ['log level loud', /debug, info/],
      ['help nothing', /nothing/],
    ];
    for (const [command, cause] of mistakes) {
      expectProblem(await ask(node, command), 400, 'invalid_request', cause);
    }
  });

  it('prints users’ text so that it cannot drive a terminal', async () => {
    const message = '\u001b[2J\u009b31m\nforged line';
    await post(signedIn(node, 'troll'), 'escapes', message);
    const {text, data} = expectStatus(await ask(node, 'comments list escapes'), 200);
    assert.equal(data[0].message, message);
    assert.equal(text.match(/\p{Cc}/gu).join(''), '\n\n');
  });

  it('keeps each change in the audit log once, over a crash', async (t) => {
    const node = await testNode(t);
    const mute = 'comments mute video troll';
    for (const command of [mute, mute, 'nodes', 'log level error']) {
      expectStatus(await ask(node, command, {key: command}), 200);
    }
    assert.match(node.log, /audit: operator ran 'comments mute/);
    assert.doesNotMatch(node.log, /log level/, 'the level has not changed');
    await node.kill();
    await node.restart();
    const entries = await rows(node, 'audit');
    assert.deepEqual(
      entries.map(({number, user, command}) => [number, user, command]),
      [
        [2, 'operator', 'log level error'],
        [1, 'operator', mute],
      ],
    );
    assert.deepEqual(await rows(node, 'audit 5 2'), entries.slice(1));
  });
});
