import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {startServer} from '../e2e/support/server.js';
import {launchBrowser, LivePage, newPage} from './support/browser.js';
import {connect, postMany} from './support/library.js';

describe('The pages of a private server', () => {
  let server;
  let browser;
  before(async () => {
    server = await startServer({set: {'live.private': true}});
    browser = await launchBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  it('sign in by a link, take the token out of it, and remember user and look', async (t) => {
    const page = await newPage(t, browser, {colorScheme: 'light'});
    await page.goto(`${server.url}/#token=${server.token({user: 'admin', name: 'The admin'})}`);
    await page.getByText('The admin').waitFor();
    assert.equal(page.url(), `${server.url}/`);
    await page.getByRole('button', {name: 'Switch between light and dark'}).click();

    await page.getByRole('navigation').getByRole('link', {name: 'Live comments'}).click();
    await page.getByRole('heading', {name: 'demo'}).waitFor();
    await page.getByText('The admin').waitFor();
    assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');
  });

  it('say so when a link has expired', async (t) => {
    const page = await newPage(t, browser);
    await page.goto(`${server.url}/#token=${server.token({user: 'late', expiresIn: -60})}`);
    await page.getByText('The sign-in link did not work').waitFor();
    await page.getByRole('button', {name: 'Sign in'}).waitFor();
  });

  it('show comments only between signing in and signing out', async (t) => {
    await postMany(await connect(t, server, {user: 'poster'}), 'secret', 3);
    const page = await newPage(t, browser, {viewport: {width: 320, height: 568}, hasTouch: true});
    const live = new LivePage(page);
    await page.goto(`${server.url}/app/live?video=secret`);
    await page.getByRole('button', {name: 'Sign in to read them'}).tap();
    assert.equal(await page.getByLabel('Your name').count(), 0);

    const token = server.token({user: 'member'});
    await page.getByLabel('Paste a token').fill(token.replace(/[^.]+$/, 'A'.repeat(43)));
    await page.keyboard.press('Enter');
    await page.getByText('This server does not accept that token.').waitFor();
    await page.getByLabel('Paste a token').fill(token);
    await page.keyboard.press('Enter');
    assert.deepEqual(await live.idsWith(3), [1, 2, 3]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

    await page.getByRole('button', {name: 'Sign out'}).tap();
    await page.getByText('These comments are private.').waitFor();
    assert.deepEqual(await live.ids(), []);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
  });

  it('sign out, and say why, when the token expires', async (t) => {
    const page = await newPage(t, browser);
    await page.goto(`${server.url}/`);
    await LivePage.open(page, server, 'expiry', server.token({user: 'brief', expiresIn: 4}));
    await page.getByText('Your sign-in has expired.').waitFor();
    await page.getByText('These comments are private.').waitFor();
  });
});
