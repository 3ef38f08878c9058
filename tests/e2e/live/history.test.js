import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {idsOf, newVideo, pagesOf, post, postMany, range, remove} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {connectAs} from '../support/socket.js';

describe('history', () => {
  const server = suiteServer();

  async function videoWith(count) {
    const video = newVideo();
    await postMany(await connectAs(server, 'author'), video, count);
    return video;
  }

  async function page(video, query = '') {
    const body = expectStatus(await anonymous(server).get(`/comments/${video}?${query}`), 200);
    return {ids: idsOf(body.items), next: body.nextCursor};
  }

  it('is an empty page for a video with no comments', async () => {
    const reply = await anonymous(server).get(`/comments/${newVideo()}`);
    assert.deepEqual(expectStatus(reply, 200), {items: [], nextCursor: null});
  });

  it('gives the newest ten by default', async () => {
    assert.deepEqual(await page(await videoWith(25)), {ids: range(16, 25).reverse(), next: 16});
  });

  it('leaves out the cursor itself, in both directions', async () => {
    const video = await videoWith(9);
    assert.deepEqual(await page(video, 'cursor=5&pageSize=2'), {ids: [4, 3], next: 3});
    assert.deepEqual(await page(video, 'cursor=5&pageSize=2&sort=asc'), {ids: [6, 7], next: 7});
  });

  it('has no cursor on a last page that is exactly full', async () => {
    const video = await videoWith(3);
    assert.deepEqual(await page(video, 'pageSize=3'), {ids: [3, 2, 1], next: null});
    assert.deepEqual(await page(video, 'pageSize=3&sort=asc'), {ids: [1, 2, 3], next: null});
  });

  it('takes a cursor beyond either end', async () => {
    const video = await videoWith(3);
    assert.deepEqual(await page(video, 'cursor=1'), {ids: [], next: null});
    assert.deepEqual(await page(video, 'cursor=99'), {ids: [3, 2, 1], next: null});
    assert.deepEqual(await page(video, 'cursor=99&sort=asc'), {ids: [], next: null});
  });

  it('gives those after `since`, oldest first', async () => {
    const video = await videoWith(8);
    assert.deepEqual(await page(video, 'since=3&pageSize=2'), {ids: [4, 5], next: 5});
    assert.deepEqual(await page(video, 'since=3&cursor=5'), {ids: [6, 7, 8], next: null});
    assert.deepEqual(await page(video, 'since=0'), {ids: range(1, 8), next: null});
    assert.deepEqual(await page(video, 'since=8'), {ids: [], next: null});
  });

  it('is not shifted by comments that arrive between pages', async () => {
    const video = await videoWith(6);
    const {next} = await page(video, 'pageSize=3');
    await post(signedIn(server, 'author'), video);
    assert.deepEqual(await page(video, `cursor=${next}`), {ids: [3, 2, 1], next: null});
  });

  it('gives up to 1,000 at a time', async () => {
    const video = await videoWith(1001);
    assert.deepEqual(await page(video, 'pageSize=1000&sort=asc'), {
      ids: range(1, 1000),
      next: 1000,
    });
  });

  it('gives each remaining comment once, in full pages of any size, both ways', async (t) => {
    const random = seededRandom(t);
    const [video, author] = [await videoWith(300), await connectAs(server, 'author')];
    const deleted = range(1, 300).filter(() => random.below(4) === 0);
    await Promise.all(deleted.map((id) => remove(author, video, id)));
    const kept = range(1, 300).filter((id) => !deleted.includes(id));

    for (const [sort, expected] of Object.entries({asc: kept, desc: [...kept].reverse()})) {
      for (const pageSize of [1, random.between(2, 20), random.between(21, 400)]) {
        const pages = await pagesOf(author, `/comments/${video}`, {sort, pageSize});
        assert.deepEqual(idsOf(pages.flat()), expected);
        assert.equal(pages.length, Math.ceil(kept.length / pageSize));
      }
    }
  });

  it('refuses a bad parameter by name', async () => {
    const bad = {
      pageSize: ['0', '1001', '-1', '1.5', 'ten'],
      cursor: ['-1', 'x', '9'.repeat(30)],
      since: ['-1', 'x'],
      sort: ['up'],
    };
    for (const [name, values] of Object.entries(bad)) {
      for (const value of values) {
        const reply = await anonymous(server).get(`/comments/any?${name}=${value}`);
        expectProblem(reply, 400, 'invalid_request', new RegExp(name));
      }
    }
  });
});
