import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, history, post, range} from '../support/comments.js';
import {expectProblem} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {connectAs} from '../support/socket.js';
import {watch} from '../support/viewers.js';

describe('with more videos than memory.entities holds', () => {
  it('those put away come back with their comments, keys, rules and viewers', async (t) => {
    const node = await testNode(t, {set: {'memory.entities': '1MiB', 'memory.cache': '8MiB'}});
    const [author, staff] = [await connectAs(node, 'author'), await connectAs(node, 'a', 'admin')];
    const viewer = await watch(node, 'comments/watched');
    const first = await post(author, 'watched', 'once', {key: 'the-key'});
    await staff.put('/comments/closed/settings', {closed: true});

    for (const id of [1, 2]) {
      const comments = await Promise.all(range(1, 4000).map((n) => post(author, `video-${n}`)));
      assert.ok(comments.every((comment) => comment.id === id));
    }

    assert.deepEqual(await post(author, 'watched', 'once', {key: 'the-key'}), first);
    const second = await post(author, 'watched');
    assert.deepEqual(await history(author, 'watched'), [first, second]);
    assert.deepEqual(await viewer.take(2), [first, second].map(eventOf));
    expectProblem(await author.post('/comments/closed', {message: 'hi'}), 409, 'comments_closed');
  });
});
