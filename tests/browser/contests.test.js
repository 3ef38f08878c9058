import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {Cup} from '../e2e/contests/support.js';
import {JUDGE, save, stdinProblem} from '../e2e/judge/support.js';
import {startServer} from '../e2e/support/server.js';
import {eventually} from '../e2e/support/wait.js';
import {launchBrowser, newPage} from './support/browser.js';

describe('The contests page', () => {
  let server;
  let browser;
  before(async () => {
    [server, browser] = await Promise.all([startServer(JUDGE), launchBrowser()]);
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  async function open(t, path, claims) {
    const page = await newPage(t, browser, {viewport: {width: 1200, height: 800}});
    await page.goto(`${server.url}${path}${claims ? `#token=${server.token(claims)}` : ''}`);
    return page;
  }

  it('moves the board when someone solves a problem in the editor', async (t) => {
    const cup = await Cup.make(server, 'cup');
    await cup.enter('ahead');
    const watcher = await open(t, '/app/contests?id=cup');
    const names = () => watcher.locator('tbody th bdi').allTextContents();
    const shows = (order) => eventually(order, async () => (await names()).join() === order);

    const page = await open(t, '/app/contests', {user: 'solver', name: 'z<b>'});
    await page.getByRole('link', {name: /The cup/}).click();
    await page.getByRole('button', {name: 'Register'}).click();
    await shows('ahead,z<b>');
    await page.getByRole('link', {name: 'A Say ok'}).click();
    await page.locator('.view-lines').click();
    await page.keyboard.insertText('print("ok")');
    await cup.admin.post(`${cup.path}/announcements`, {message: 'Good luck'});
    await page.getByText('Good luck').waitFor();
    await page.getByRole('button', {name: 'Submit', exact: true}).click();

    await shows('z<b>,ahead');
    await watcher.getByRole('cell', {name: /^Solved at 1\d:\d\d$/}).waitFor();
    await page.getByRole('link', {name: '← The cup'}).click();
    await page.locator('thead .own .solved').waitFor();
  });

  it('lets an admin make a contest for a roster, and extend it', async (t) => {
    await save(server, 'secret', stdinProblem([['', 'ok']], {title: 'Secret', hidden: true}));
    const page = await open(t, '/app/contests', {user: 'admin', roles: ['admin']});
    await page.getByRole('button', {name: 'New contest'}).click();
    await page.getByLabel('Title').fill('Class cup');
    await page.getByLabel('Id, for').fill('class');
    await page.getByLabel('Start,').fill('2099-01-01T10:00');
    await page.getByLabel('Secret').check();
    const roster = {name: 'class.csv', mimeType: 'text/csv', buffer: Buffer.from('id\na\nb\n')};
    await page.getByLabel('A roster').setInputFiles(roster);
    await page.getByRole('button', {name: 'Create'}).click();

    await page.getByRole('timer').getByText('Starts in').waitFor();
    await page.getByText('2 on the roster').click();
    await page.getByLabel('Minutes to add').fill('5');
    await page.keyboard.press('Enter');
    await page.getByText('95 minutes').waitFor();
    const {problems, rosterOnly} = await new Cup(server, 'class').until('it', () => true);
    assert.deepEqual({problems, rosterOnly}, {problems: ['secret'], rosterOnly: true});
  });
});
