// The live page's Timeline against a list of all comments, under random posting, deleting and
// scrolling.

import assert from 'node:assert/strict';
import {it} from 'node:test';
import {fileURLToPath} from 'node:url';
import {buildSync} from 'esbuild';
import {seededRandom} from '../e2e/support/random.js';

const STEPS = 2000;
const PAGE_SIZE = 50;

const [{text}] = buildSync({
  entryPoints: [fileURLToPath(new URL('../../actors/live/web/timeline.ts', import.meta.url))],
  format: 'esm',
  write: false,
}).outputFiles;
const {Timeline, MAX_ROWS} = await import(`data:text/javascript,${encodeURIComponent(text)}`);

function pageOf(ids) {
  const items = ids.slice(0, PAGE_SIZE).map((id) => ({id}));
  return {items, nextCursor: ids.length > PAGE_SIZE ? items.at(-1).id : null};
}

it('The timeline is always a bounded run of comments with none missing', (t) => {
  const {below, pick} = seededRandom(t);

  let all = Array.from({length: below(200)}, (_, index) => index + 1);
  let seq = all.length;
  const before = (cursor) => pageOf(all.filter((id) => id < cursor).reverse());
  const timeline = new Timeline(before(Infinity));

  function post() {
    for (let count = below(below(10) === 0 ? 250 : 5); count > 0; count--) {
      all.push(++seq);
      timeline.add({id: seq});
    }
  }
  function remove() {
    const victim = all.at(-1 - below(400));
    all = all.filter((id) => id !== victim);
    seq += 1;
    timeline.remove(victim);
  }
  // Comments go on arriving while a page is on its way.
  function scrollUp() {
    timeline.stopFollowing();
    const cursor = timeline.olderCursor;
    if (cursor === null) return;
    const page = before(cursor);
    post();
    if (timeline.olderCursor === cursor) timeline.addOlder(page);
  }
  function scrollDown() {
    const {newerCursor, newestId} = timeline;
    if (newerCursor === null) return;
    const {items, nextCursor} = pageOf(all.filter((id) => id > newerCursor));
    post();
    timeline.addNewer(items, nextCursor ?? newestId);
  }
  const moves = [post, remove, scrollUp, scrollUp, scrollDown, scrollDown, scrollDown];

  for (let step = 0; step < STEPS; step++) {
    if (below(40) === 0) timeline.follow();
    else pick(moves)();
    const {rows, olderCursor, newerCursor, following} = timeline;
    assert.deepEqual(
      rows.map(({id}) => id),
      all.filter((id) => id >= (olderCursor ?? 0) && id <= (newerCursor ?? Infinity)),
    );
    assert.ok(rows.length <= MAX_ROWS);
    assert.ok(!following || newerCursor === null);
  }
});
