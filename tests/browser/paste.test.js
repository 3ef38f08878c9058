import assert from 'node:assert/strict';
import {text as readText} from 'node:stream/consumers';
import {after, before, describe, it} from 'node:test';
import {create, pastebin} from '../e2e/paste/support.js';
import {anonymous} from '../e2e/support/http.js';
import {startServer} from '../e2e/support/server.js';
import {launchBrowser, newPage} from './support/browser.js';

describe('The pastebin’s pages', () => {
  let server;
  let browser;
  before(async () => {
    server = await startServer(pastebin());
    browser = await launchBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  async function open(t, path) {
    const page = await newPage(t, browser, {permissions: ['clipboard-read', 'clipboard-write']});
    await page.goto(new URL(path, server.url).href);
    return page;
  }

  const press = (page, name) => page.getByRole('button', {name, exact: true}).click();

  it('make a paste, show its markup as text to another, and delete it', async (t) => {
    const markup = '<img src=x onerror="alert(1)">\n</span></pre><script>alert(2)</script> &amp;';
    const author = await open(t, '/app/paste');
    await author.getByLabel('Expires').selectOption('In an hour');
    await author.getByLabel('Text').fill(markup);
    await author.keyboard.press('Control+Enter');
    const url = await author.getByLabel('Link').inputValue();
    assert.equal(author.url(), url);

    const reader = await open(t, `${url}.html`);
    await reader.getByText(/· expires/).waitFor();
    await reader.locator('.code .hljs-name').first().waitFor();
    assert.equal(await reader.locator('.code').textContent(), markup);
    assert.equal(await reader.locator('.code :not(span)').count(), 0);
    await press(reader, 'Copy');
    assert.equal(await reader.evaluate(() => navigator.clipboard.readText()), markup);
    await reader.getByRole('link', {name: 'Raw'}).click();
    await reader.waitForURL(/raw/);
    assert.equal(await reader.locator('body').textContent(), markup);

    await author.getByText(/^[1-9] hits? in all/).waitFor();
    await press(author, 'Delete');
    await press(author, 'Delete paste');
    await author.getByText('The paste has been deleted.').waitFor();
    await reader.goto(url);
    await reader.getByText(/no paste has this link/i).waitFor();
  });

  it('link to lines, and open at them', async (t) => {
    const lines = Array.from({length: 60_000}, (_, at) => `line ${at + 1}`);
    const {url} = await create(anonymous(server), lines.join('\r\n'));
    const page = await open(t, `${url}#L50000`);
    await page.waitForFunction(() => document.querySelector('.listing-scroller')?.scrollTop > 0);
    const band = await page.locator('.marked-lines').boundingBox();
    const textAtBand = await page.evaluate(({x, y}) => {
      const {startContainer, startOffset} = document.caretRangeFromPoint(x + 300, y + 10);
      return startContainer.data.slice(0, startOffset).split('\n').at(-1);
    }, band);
    assert.equal(textAtBand, 'line 50000');

    await page.keyboard.down('Shift');
    await page.mouse.click(band.x + 20, band.y + 2.5 * band.height);
    assert.equal(page.url(), `${url}#L50000-L50002`);
  });

  it('ask before they burn a paste', async (t) => {
    const {url} = await create(anonymous(server), 'the secret', {burn_after_reading: true});
    const [first, second] = [await open(t, url), await open(t, url)];
    await second.getByText('can be read only once').waitFor();
    await press(first, 'Open and burn it');
    await first.getByText('the secret').waitFor();
    await press(second, 'Open and burn it');
    await second.getByText(/no paste has this link/i).waitFor();
  });

  it('give an admin a table to sort and export', async (t) => {
    const {shortlink} = await create(anonymous(server), 'x');
    await create(anonymous(server), 'longer');
    const token = server.token({user: 'root', roles: ['admin']});
    const page = await open(t, `/app/paste#token=${token}`);
    await page.getByRole('link', {name: 'All pastes'}).click();
    await press(page, 'Bytes');
    await page.locator('tbody tr:last-child', {hasText: shortlink}).waitFor();
    await press(page, 'Bytes');
    await page.locator('tbody tr:first-child', {hasText: shortlink}).waitFor();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press(page, 'Export CSV'),
    ]);
    const csv = await readText(await download.createReadStream());
    assert.match(csv.split('\r\n')[1], new RegExp(`^${shortlink},0,1,`));
  });
});
