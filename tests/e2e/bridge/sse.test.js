import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, newVideo, post, postMany} from '../support/comments.js';
import {expectProblem} from '../support/expect.js';
import {suiteNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {listen} from '../support/sse.js';
import {eventually} from '../support/wait.js';
import {dial} from '../support/wire.js';

describe('server-sent events', () => {
  const node = suiteNode();
  const author = () => signedIn(node, 'author');

  it('tell proxies and caches to pass them on', async () => {
    const {headers} = (await listen(node, 'comments/any')).response;
    assert.match(headers['content-type'], /^text\/event-stream/);
    assert.match(headers['cache-control'], /no-cache|no-store/);
    assert.equal(headers['x-accel-buffering'], 'no');
  });

  it('have the seq as `id` and the whole event as `data`, with no event name', async () => {
    const video = newVideo();
    const source = await listen(node, `comments/${video}`, {headers: {'last-event-id': 0}});
    const comment = await post(author(), video);
    await source.take(1);
    const {id, data, ...others} = source.blocks.at(-1);
    assert.deepEqual([id, JSON.parse(data), others], ['1', eventOf(comment), {}]);
  });

  it('start with an id alone, from which a browser resumes before its first event', async () => {
    const video = newVideo();
    await postMany(author(), video, 2);
    const source = await listen(node, `comments/${video}`);
    const opening = await eventually('an id', () => source.blocks.find((block) => block.id));
    assert.deepEqual([opening.id, opening.data], ['2', undefined]);
    source.response.destroy();

    const missed = await post(author(), video);
    const headers = {'last-event-id': opening.id};
    assert.deepEqual(await (await listen(node, `comments/${video}`, {headers})).take(1), [
      eventOf(missed),
    ]);
  });

  it('resume from Last-Event-ID rather than from `after`', async () => {
    const video = newVideo();
    await postMany(author(), video, 5);
    const source = await listen(node, `comments/${video}?after=1`, {headers: {'last-event-id': 3}});
    await source.through(5);
    assert.deepEqual(source.seqs, [4, 5]);
  });

  it('refuse a Last-Event-ID that is no seq of the stream', async () => {
    const resume = (id) =>
      anonymous(node).get(`/events/comments/${newVideo()}`, {headers: {'last-event-id': id}});
    expectProblem(await resume('x'), 400, 'invalid_request');
    expectProblem(await resume(1), 409, 'out_of_range');
  });

  it('reach a proxy that speaks HTTP/1.0, without chunks', async () => {
    const [wire, video] = [await dial(node), newVideo()];
    wire.write(`GET /events/comments/${video} HTTP/1.0\r\n\r\n`);
    const {status, headers} = await wire.replyHead();
    assert.deepEqual([status, headers['transfer-encoding']], [200, undefined]);
    await post(author(), video, 'passed on');
    await eventually('the event', () => wire.unread.includes('passed on'));
  });
});
