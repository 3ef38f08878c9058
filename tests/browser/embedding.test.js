import assert from 'node:assert/strict';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {after, before, describe, it} from 'node:test';
import {startServer} from '../e2e/support/server.js';
import {eventually} from '../e2e/support/wait.js';
import {launchBrowser, LivePage, newPage} from './support/browser.js';
import {connect, postMany} from './support/library.js';

/** Another origin, which serves an empty page. */
async function startSite() {
  const site = createServer((_, response) => {
    response.writeHead(200, {'Content-Type': 'text/html', Connection: 'close'});
    response.end('<!doctype html><title>Site</title><body></body>');
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  return {origin: `http://127.0.0.1:${site.address().port}`, stop: () => site.close()};
}

async function addFrame(page, src) {
  const element = await page.evaluateHandle((src) => {
    const frame = Object.assign(document.createElement('iframe'), {src, width: 400, height: 500});
    document.body.append(frame);
    return new Promise((resolve) => (frame.onload = () => resolve(frame)));
  }, src);
  return element.contentFrame();
}

/** From `sender`, hands a token to the first frame of the top page. */
function handOver(sender, token) {
  return sender.evaluate(
    (token) => window.top.frames[0].postMessage({type: 'odeon:token', token}, '*'),
    token,
  );
}

/** Hands over a token, and waits until the frame's own listener has had it. */
async function handOverAndWait(sender, frame, token) {
  await frame.evaluate(() => {
    window.heard = new Promise((resolve) => addEventListener('message', () => resolve()));
  });
  await handOver(sender, token);
  await frame.evaluate(() => window.heard);
}

describe('The embedded live page', () => {
  let listed;
  let unlisted;
  let server;
  let browser;
  before(async () => {
    [listed, unlisted] = [await startSite(), await startSite()];
    server = await startServer({set: {'live.private': true, 'http.origins': listed.origin}});
    browser = await launchBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop(), listed?.stop(), unlisted?.stop()]));

  async function openSite(t, site) {
    const page = await newPage(t, browser);
    await page.goto(site.origin);
    return page;
  }

  it('acts as the site’s user, and asks for new tokens to go on with', async (t) => {
    const page = await openSite(t, listed);
    const issued = [];
    await page.exposeFunction('issueToken', () => {
      issued.push(server.token({user: 'member', name: 'Site member', expiresIn: 3}));
      return issued.at(-1);
    });
    await page.evaluate((odeon) => {
      addEventListener('message', async ({origin, source, data}) => {
        if (origin !== odeon || data.type !== 'odeon:token-request') return;
        source.postMessage({type: 'odeon:token', token: await window.issueToken()}, odeon);
      });
    }, server.url);
    const frame = await addFrame(page, `${server.url}/app/live?video=refresh`);
    const live = new LivePage(frame);
    await live.post('With the first token');
    await live.row('With the first token').getByText('Site member').waitFor();

    const headers = {Authorization: `Bearer ${issued[0]}`};
    await eventually(
      'the first token to expire',
      async () => (await fetch(`${server.url}/info`, {headers})).status === 401,
    );
    await live.post('With a later one');
    assert.deepEqual(await live.idsWith(2), [1, 2]);
    assert.equal(await frame.evaluate(() => localStorage.length + sessionStorage.length), 0);
    assert.equal(await frame.getByRole('navigation').count(), 0);
  });

  it('follows the site when it signs its user in and out', async (t) => {
    await postMany(await connect(t, server, {user: 'poster'}), 'signing', 1);
    const page = await openSite(t, listed);
    const frame = await addFrame(page, `${server.url}/app/live?video=signing`);
    await frame.getByText('These comments are private.').waitFor();
    await handOver(page, server.token({user: 'member'}));
    await new LivePage(frame).idsWith(1);
    await handOver(page, null);
    await frame.getByText('These comments are private.').waitFor();
  });

  it('ignores a token from any window but its parent', async (t) => {
    const page = await openSite(t, listed);
    const frame = await addFrame(page, `${server.url}/app/live?video=siblings`);
    await frame.getByText('These comments are private.').waitFor();
    await handOver(page, server.token({user: 'member'}));
    for (const {origin} of [listed, unlisted]) {
      await handOverAndWait(await addFrame(page, origin), frame, server.token({user: 'other'}));
    }
    const live = new LivePage(frame);
    await live.post('Whose is this?');
    await live.row('Whose is this?').getByText('member').waitFor();
  });

  it('cannot be framed by an unlisted origin', async (t) => {
    const frame = await addFrame(await openSite(t, unlisted), `${server.url}/app/live`);
    assert.ok(!(await frame.evaluate(() => location.href)).startsWith(server.url));
  });

  it('ignores an unlisted parent that the policy has let through', async (t) => {
    const page = await openSite(t, listed);
    const info = await (await fetch(`${server.url}/info`)).json();
    await page.route('**/info', (route) => route.fulfill({json: {...info, origins: []}}));
    const frame = await addFrame(page, `${server.url}/app/live?video=unlisted`);
    await frame.getByText('These comments are private.').waitFor();
    await handOverAndWait(page, frame, server.token({user: 'other'}));
    assert.ok(await new LivePage(frame).box.isHidden());
  });
});
