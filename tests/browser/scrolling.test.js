import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {startServer} from '../e2e/support/server.js';
import {eventually} from '../e2e/support/wait.js';
import {launchBrowser, LivePage, newPage} from './support/browser.js';
import {connect, postMany, range} from './support/library.js';

const MAX_ROWS = 300;
const FAR_PX = 1e7;

function assertBoundedRun(ids) {
  assert.ok(ids.length <= MAX_ROWS, `The page holds ${ids.length} rows`);
  assert.deepEqual(ids, range(ids[0], ids.at(-1)));
}

describe('The live feed', () => {
  let server;
  let browser;
  before(async () => {
    server = await startServer();
    browser = await launchBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  async function openWith(t, video, count) {
    const poster = await connect(t, server, {user: 'poster'});
    await postMany(poster, video, count);
    return {poster, live: await LivePage.open(await newPage(t, browser), server, video)};
  }

  it('scrolls to the first comment and back, keeping its place, with no gap', async (t) => {
    const {live} = await openWith(t, 'history', 620);
    let ids = await live.idsWith(620);
    assert.ok(await live.isAtEnd());

    while (ids[0] > 1) {
      const view = await live.view(0);
      ids = await live.idsWith(ids[0] - 1);
      assertBoundedRun(ids);
      await live.assertInPlace(view);
    }
    await live.page.getByText('The comments start here').waitFor();

    while (ids.at(-1) < 620) {
      const view = await live.view(FAR_PX);
      ids = await live.idsWith(ids.at(-1) + 1);
      assertBoundedRun(ids);
      await live.assertInPlace(view);
    }
    await live.view(FAR_PX);
    await live.jump.waitFor({state: 'detached'});
  });

  it('holds still for a reader while comments come and go, then jumps to live', async (t) => {
    const {live, poster} = await openWith(t, 'reading', 50);
    await live.scroller.hover();
    await live.page.mouse.wheel(0, -400);
    await live.jump.waitFor();
    const view = await live.view(1000);

    await poster.delete('/comments/reading/2');
    const newest = (await postMany(poster, 'reading', 1000)).at(-1);
    await live.jump.getByText('1,000 new').waitFor();
    await live.assertInPlace(view);
    assert.ok((await live.ids()).length <= MAX_ROWS);

    await live.jump.click();
    assertBoundedRun(await live.idsWith(newest.id));
    assert.ok(await live.isAtEnd());
  });

  it('joins in the middle of a burst with no gap, and stays bounded', async (t) => {
    const poster = await connect(t, server, {user: 'poster'});
    const page = await newPage(t, browser);
    await page.addInitScript(() => {
      window.seen = {mostRows: 0, breaks: 0};
      new MutationObserver(() => {
        const ids = [...document.querySelectorAll('li.comment')].map((row) => +row.dataset.id);
        window.seen.mostRows = Math.max(window.seen.mostRows, ids.length);
        window.seen.breaks += ids.filter((id, index) => id !== ids[0] + index).length;
      }).observe(document, {childList: true, subtree: true});
    });

    let newest = 0;
    let enough = Infinity;
    const pouring = (async () => {
      while (newest < enough) newest = (await postMany(poster, 'burst', 20)).at(-1).id;
    })();
    const live = await LivePage.open(page, server, 'burst').finally(() => (enough = newest + 3000));
    await pouring;

    await live.idsWith(newest);
    assert.ok(await live.isAtEnd());
    const {mostRows, breaks} = await page.evaluate(() => window.seen);
    assert.ok(mostRows <= MAX_ROWS, `The page held ${mostRows} rows`);
    assert.equal(breaks, 0);
  });

  it('keeps no backlog while it gets no frames, as in a hidden tab', async (t) => {
    const {live, poster} = await openWith(t, 'hidden', 1);
    await live.page.evaluate(() => {
      const {requestAnimationFrame, JSON} = window;
      const {parse} = JSON;
      const withheld = [];
      window.requestAnimationFrame = (callback) => withheld.push(callback);
      window.show = () => {
        window.requestAnimationFrame = requestAnimationFrame;
        for (const callback of withheld) callback();
      };
      window.comments = [];
      JSON.parse = (text) => {
        const message = parse(text);
        if (message.type === 'comment') window.comments.push(new WeakRef(message.data));
        return message;
      };
    });

    await postMany(poster, 'hidden', 2000);
    await eventually('every comment', () =>
      live.page.evaluate(() => window.comments.length === 2000),
    );
    await live.page.requestGC();
    const kept = await live.page.evaluate(() => window.comments.filter((c) => c.deref()).length);
    assert.ok(kept <= MAX_ROWS, `The page keeps ${kept} comments`);

    await live.page.evaluate(() => window.show());
    assertBoundedRun(await live.idsWith(2001));
  });
});
