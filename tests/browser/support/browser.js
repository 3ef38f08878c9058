// Headless Chromium, and the live page as a person sees it.

import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import path from 'node:path';
import {chromium} from 'playwright-core';
import {eventually} from '../../e2e/support/wait.js';

const ACTION_TIMEOUT_MS = 15_000;

function findChromium() {
  const found = process.env.PATH.split(path.delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));
  if (!found) throw new Error('The browser tests need chromium on PATH');
  return found;
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-quic',
      '--disable-sync',
      '--no-first-run',
    ],
  });
}

/**
 * A page with storage of its own, as another person's browser has. The test fails if the page
 * throws or breaks its content security policy.
 */
export async function newPage(t, browser, options = {}) {
  const viewport = {width: 800, height: 600};
  const context = await browser.newContext({viewport, locale: 'en-GB', ...options});
  context.setDefaultTimeout(ACTION_TIMEOUT_MS);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => {
    if (/directive:? .(default|script|style)-src/.test(message.text())) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** The live page, at the top level or in a frame. */
export class LivePage {
  constructor(page) {
    this.page = page;
    this.scroller = page.getByRole('log');
    this.box = page.getByLabel('Your comment');
    this.jump = page.getByRole('button', {name: 'Jump to live'});
  }

  /** Opens the page, by a sign-in link if there is a token, and waits until it is watching. */
  static async open(page, server, video, token) {
    await page.goto(`${server.url}/app/live?video=${video}${token ? `#token=${token}` : ''}`);
    await page.getByText(/[1-9]\d* watching/).waitFor();
    return new LivePage(page);
  }

  row(message) {
    return this.page
      .getByRole('listitem')
      .filter({has: this.page.getByText(message, {exact: true})});
  }

  async post(message) {
    await this.box.fill(message);
    await this.box.press('Enter');
  }

  /** Chooses from the menu of the comment with this message. */
  async act(message, action) {
    await this.row(message).getByRole('button').click();
    await this.page.getByRole('button', {name: action}).click();
    await this.page.getByRole('dialog').waitFor({state: 'detached'});
  }

  ids() {
    return this.page.locator('li.comment').evaluateAll((rows) => rows.map((r) => +r.dataset.id));
  }

  /** Waits until the row with this id is in the page, and gives the ids of all that then are. */
  idsWith(id) {
    return eventually(`comment ${id}`, async () => {
      const ids = await this.ids();
      return ids.includes(id) && ids;
    });
  }

  /** Scrolls, if told where to, and gives the first row wholly in view and its place on screen. */
  view(scrollTop) {
    return this.scroller.evaluate((scroller, scrollTop) => {
      if (scrollTop !== undefined) scroller.scrollTop = scrollTop;
      const rows = [...scroller.querySelectorAll('li')];
      const row = rows.find(({offsetTop}) => offsetTop >= scroller.scrollTop);
      return {id: +row.dataset.id, top: row.getBoundingClientRect().top};
    }, scrollTop);
  }

  /** Asserts that a row is still where `view` saw it, to within a pixel's rounding. */
  async assertInPlace({id, top}) {
    const row = this.page.locator(`li[data-id="${id}"]`);
    const now = await row.evaluate((element) => element.getBoundingClientRect().top);
    assert.ok(Math.abs(now - top) <= 1.5, `Comment ${id} moved from ${top} to ${now}`);
  }

  isAtEnd() {
    return this.scroller.evaluate((s) => s.scrollHeight - s.scrollTop - s.clientHeight < 2);
  }
}
