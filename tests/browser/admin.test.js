import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {post} from '../e2e/support/comments.js';
import {signedIn} from '../e2e/support/http.js';
import {startNode} from '../e2e/support/node.js';
import {launchBrowser, newPage} from './support/browser.js';

describe('The admin page', () => {
  let node;
  let browser;
  before(async () => ([node, browser] = await Promise.all([startNode(), launchBrowser()])));
  after(() => Promise.all([browser?.close(), node?.stop()]));

  async function open(t, roles) {
    const page = await newPage(t, browser);
    await page.goto(`${node.url}/app/admin#token=${node.token({user: 'operator', roles})}`);
    return page;
  }

  it('shows the node, its shards and its load, and runs commands', async (t) => {
    const page = await open(t, ['admin']);
    await page.getByRole('row', {name: /^local up/}).waitFor();
    assert.equal(await page.getByLabel(/^Shard \d+, epoch 0: owned by local/).count(), 64);
    const requests = page.getByRole('figure').filter({hasText: 'Requests a second'});
    await requests.getByText(/^[1-9]/).waitFor();

    const markup = '<img src=x onerror="alert(1)">';
    await post(signedIn(node, 'troll'), 'video', markup);
    for (const command of ['comments list video', 'comments mute video troll', 'audit', 'shrads']) {
      await page.getByLabel('Command').fill(command);
      await page.keyboard.press('Enter');
      await page.getByText(`odeon> ${command}`).waitFor();
    }
    const [mistake, audit, , list] = await page.getByRole('log').locator('pre').allTextContents();
    assert.match(mistake, /did you mean 'shards'/);
    assert.match(audit, /operator +comments mute video troll +done/);
    assert.ok(list.includes(markup));
  });

  it('tells others how to become an admin', async (t) => {
    const page = await open(t, ['moderator']);
    await page.getByText('This page is for admins').waitFor();
    assert.equal(await page.getByRole('link', {name: 'Admin'}).count(), 0);
  });
});
