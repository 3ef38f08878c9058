import assert from 'node:assert/strict';
import {after, before, describe, it} from 'node:test';
import {startServer} from '../e2e/support/server.js';
import {launchBrowser, LivePage, newPage} from './support/browser.js';
import {connect, postMany, range} from './support/library.js';

describe('The live page', () => {
  let server;
  let browser;
  before(async () => {
    server = await startServer({set: {'auth.guests': true}});
    browser = await launchBrowser();
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  async function open(t, video, claims) {
    return LivePage.open(await newPage(t, browser), server, video, claims && server.token(claims));
  }

  it('shows a comment typed in one browser in another, with markup as text', async (t) => {
    const [writer, reader] = [await open(t, 'typed'), await open(t, 'typed')];
    await writer.page.getByRole('button', {name: 'Sign in to comment'}).click();
    await writer.page.getByLabel('Your name').fill('<i>Guest</i>');
    await writer.page.keyboard.press('Enter');

    const markup = '<img src=x onerror="alert(1)"> <b>bold</b> &amp;';
    await writer.post(markup);
    await reader.row(markup).getByText('<i>Guest</i>').waitFor();
    assert.equal(await reader.scroller.locator('img, b, i').count(), 0);
    await reader.page.getByText('2 watching').waitFor();
    assert.equal(await writer.box.inputValue(), '');
  });

  it('gives each name and message its own direction', async (t) => {
    const live = await open(t, 'directions', {user: 'rtl', name: 'אורח\u202e'});
    const directionOf = (message) =>
      live.page.getByText(message).evaluate((element) => getComputedStyle(element).direction);
    await live.post('مرحبا بالعالم!');
    await live.post('Hello!');
    await live.row('Hello!').waitFor();
    assert.equal(await directionOf('مرحبا بالعالم!'), 'rtl');
    assert.equal(await directionOf('Hello!'), 'ltr');

    const name = await live.row('Hello!').locator('bdi').boundingBox();
    const time = await live.row('Hello!').locator('time').boundingBox();
    assert.ok(name.x < time.x);
  });

  it('counts code points, and holds back a comment that has too many', async (t) => {
    const live = await open(t, 'lengths', {user: 'writer'});
    await live.post('𝄞'.repeat(2001));
    await live.page.getByText('2,001 / 2,000').waitFor();
    assert.ok(await live.page.getByRole('button', {name: 'Send'}).isDisabled());
    await live.post('𝄞'.repeat(2000));
    assert.deepEqual(await live.idsWith(1), [1]);
  });

  it('loses and repeats nothing when the server is killed and started again', async (t) => {
    const live = await open(t, 'restart', {user: 'viewer'});
    const other = await connect(t, server, {user: 'other'});
    await postMany(other, 'restart', 10);
    await live.idsWith(10);

    await server.kill();
    await live.page.getByText('Connecting…').waitFor();
    await live.post('Typed during the outage');
    const posted = postMany(other, 'restart', 20);
    await server.restart();
    await posted;

    assert.deepEqual(await live.idsWith(31), range(1, 31));
    assert.equal(await live.row('Typed during the outage').count(), 1);
    assert.equal(await live.page.getByRole('alert').count(), 0);
  });

  /** Opens the page with `edit` applied to each message that the server sends it. */
  async function openEdited(t, video, edit) {
    const page = await newPage(t, browser);
    await page.routeWebSocket(/\/ws/, (socket) => {
      socket.connectToServer().onMessage((text) => {
        socket.send(JSON.stringify(edit(JSON.parse(text))));
      });
    });
    return LivePage.open(page, server, video, server.token({user: 'user'}));
  }

  it('says that a pending comment is on its way', async (t) => {
    const live = await openEdited(t, 'pending', (message) =>
      message.status === 201 ? {id: message.id, status: 202, body: {status: 'pending'}} : message,
    );
    await live.post('Later');
    await live.page.getByText('will appear shortly').waitFor();
    assert.deepEqual(await live.idsWith(1), [1]);
  });

  it('starts again from history when its stream is out of range', async (t) => {
    const data = {status: 409, code: 'out_of_range', detail: 'No longer kept'};
    const live = await openEdited(t, 'range', (message) =>
      message.data?.message === 'Missed' ? {topic: message.topic, type: 'end', data} : message,
    );
    await live.post('Missed');
    await live.idsWith(1);
    await live.post('Seen');
    assert.deepEqual(await live.idsWith(2), [1, 2]);
  });

  it('lets authors delete their own comments only, live and in history', async (t) => {
    const author = await open(t, 'deletion', {user: 'author'});
    const reader = await open(t, 'deletion', {user: 'reader'});
    await author.post('Regretted');
    await author.post('Kept');
    await reader.idsWith(2);
    assert.equal(await reader.scroller.getByRole('button').count(), 0);

    await author.act('Regretted', 'Delete comment');
    await reader.row('Regretted').waitFor({state: 'detached'});
    await reader.page.reload();
    assert.deepEqual(await reader.idsWith(2), [2]);
  });

  it('lets a moderator delete, mute and unmute', async (t) => {
    const moderator = await open(t, 'mutes', {user: 'moderator', roles: ['moderator:mutes']});
    const user = await open(t, 'mutes', {user: 'tenant/7 é?', name: 'Loud'});
    assert.equal(await user.page.getByRole('button', {name: 'Moderation'}).count(), 0);
    await user.post('Spam');
    await moderator.act('Spam', '1 hour');
    await moderator.act('Spam', 'Delete comment');
    await user.row('Spam').waitFor({state: 'detached'});

    await user.post('Sorry');
    await user.page.getByText('A moderator has muted you').waitFor();
    assert.equal(await user.box.inputValue(), 'Sorry');

    await moderator.page.getByRole('button', {name: 'Moderation'}).click();
    await moderator.page.getByRole('button', {name: 'Unmute'}).click();
    await moderator.page.getByText('Nobody.').waitFor();
    await user.box.press('Enter');
    await moderator.row('Sorry').waitFor();
  });

  it('lets a moderator slow and close the comments', async (t) => {
    const moderator = await open(t, 'settings', {user: 'moderator', roles: ['moderator']});
    const user = await open(t, 'settings', {user: 'user'});
    await moderator.page.getByRole('button', {name: 'Moderation'}).click();
    await moderator.page.getByLabel('Slow mode').selectOption('5 min');
    await user.page.getByText('one comment every 5 min').waitFor();
    await user.post('First');
    await user.post('Too soon');
    await user.page.getByText('You can comment again in').waitFor();

    await moderator.page.getByLabel('Close comments').check();
    await user.page.getByText('Comments are closed.').waitFor();
    assert.ok(await user.box.isHidden());
    await moderator.page.getByLabel('Close comments').uncheck();
    await user.box.waitFor();
    assert.equal(await user.box.inputValue(), 'Too soon');
  });
});
