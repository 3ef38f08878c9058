import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {post, postMany, range} from '../support/comments.js';
import {testNode} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {scrape} from '../support/metrics.js';
import {connectAs} from '../support/socket.js';
import {watch} from '../support/viewers.js';

const POSTS = 'route="POST /comments/{video}"';

describe('the metrics', () => {
  it('count requests over both protocols, their events and their commits', async (t) => {
    const node = await testNode(t, {set: {services: 'live,judge'}});
    const viewers = await Promise.all(range(1, 3).map(() => watch(node, 'comments/video')));
    await post(signedIn(node, 'author'), 'video');
    await postMany(await connectAs(node, 'author'), 'video', 9);
    await anonymous(node).post('/comments/video', {message: 'no token'});
    await Promise.all(viewers.map((viewer) => viewer.through(10)));

    const figures = await scrape(node);
    assert.equal(figures[`odeon_requests_total{${POSTS},status="201"}`], 10);
    assert.equal(figures[`odeon_requests_total{${POSTS},status="401"}`], 1);
    assert.equal(figures[`odeon_request_seconds_count{${POSTS}}`], 10);
    assert.equal(figures.odeon_events_sent_total, 30);
    assert.equal(figures.odeon_subscriptions, 3);
    assert.equal(figures.odeon_judge_waiting, 0);
    assert.ok(figures.odeon_connections >= 5);
    assert.ok(figures.odeon_commit_seconds_count >= 2);
    assert.ok(figures.odeon_turns_total >= 10);
  });

  it('have no series that a client can add to', async (t) => {
    const node = await testNode(t);
    async function seriesAfter(word) {
      await post(signedIn(node, word), word);
      await anonymous(node).get(`/${word}/${word}`);
      await anonymous(node).send(word === 'one' ? 'PATCH' : 'MERGE', `/comments/${word}`);
      await withToken(node, word).get(`/comments/${word}`);
      await scrape(node);
      return Object.keys(await scrape(node)).sort();
    }
    assert.deepEqual(await seriesAfter('one'), await seriesAfter('two'));
  });
});
