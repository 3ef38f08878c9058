import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, history, idsOf, newVideo, post, postMany, range} from '../support/comments.js';
import {expectProblem, expectStatus, expectTime} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn, withToken} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {connectAs} from '../support/socket.js';
import {watchBothWays} from '../support/viewers.js';

describe('posting a comment', () => {
  const server = suiteServer();
  const author = () => signedIn(server, 'author');

  async function expectKeptAsGiven(messages) {
    const video = newVideo();
    const viewers = await watchBothWays(server, `comments/${video}`);
    const comments = [];
    for (const client of [author(), await connectAs(server, 'author')]) {
      for (const message of messages) {
        comments.push(await post(client, video, message));
        assert.equal(comments.at(-1).message, message);
      }
    }
    assert.deepEqual(await history(author(), video), comments);
    for (const viewer of viewers) {
      assert.deepEqual(await viewer.take(comments.length), comments.map(eventOf));
    }
  }

  it('answers with the comment, on a video that nobody created', async () => {
    const since = Date.now();
    const client = withToken(server, server.token({user: 'author', name: 'The Author'}));
    const {createdAt, ...comment} = await post(client, 'never-seen', 'first');
    assert.deepEqual(comment, {
      id: 1,
      videoId: 'never-seen',
      userId: 'author',
      name: 'The Author',
      message: 'first',
    });
    expectTime(createdAt, {since});
  });

  it('takes who and when from the token and the server, never from the body', async () => {
    const [video, since] = [newVideo(), Date.now()];
    const forged = {id: 7, videoId: 'x', userId: 'x', name: 'x', createdAt: '2001-01-01T00:00:00Z'};
    const reply = await author().post(`/comments/${video}`, {...forged, message: 'hi'});
    const {createdAt, ...comment} = expectStatus(reply, 201);
    const expected = {id: 1, videoId: video, userId: 'author', name: 'author', message: 'hi'};
    assert.deepEqual(comment, expected);
    expectTime(createdAt, {since});
  });

  it('needs a token', async () => {
    const reply = await anonymous(server).post(`/comments/${newVideo()}`, {message: 'hi'});
    expectProblem(reply, 401, 'token_required');
  });

  it('numbers each video apart, even where one id starts with another', async () => {
    const videos = ['a', 'A', 'a.', 'a:1', 'aa'];
    for (const video of videos) await postMany(author(), video, 2, video);
    for (const video of videos) {
      const kept = (await history(author(), video)).map(({id, message}) => `${id} ${message}`);
      assert.deepEqual(kept, [`1 ${video}`, `2 ${video}`]);
    }
  });

  it('applies the writes of one WebSocket in the order sent', async () => {
    const comments = await postMany(await connectAs(server, 'author'), newVideo(), 500);
    assert.deepEqual(idsOf(comments), range(1, 500));
  });

  it('takes any video id of up to 128 allowed characters, escaped or not', async () => {
    for (const video of ['AZaz09._:-', 'v'.repeat(128), 'settings']) {
      assert.equal((await post(author(), video)).videoId, video);
    }
    assert.equal((await post(author(), 'site%3A7')).videoId, 'site:7');
  });

  it('refuses any other video id, and names the field', async () => {
    for (const video of ['v'.repeat(129), 'a%20b', 'a%2Fb', 'a%00b', '%C3%A9', 'a+b', 'a*']) {
      const reply = await author().post(`/comments/${video}`, {message: 'hi'});
      expectProblem(reply, 400, 'invalid_request', /video/);
    }
  });

  it('keeps text in any script as given', () =>
    expectKeptAsGiven([
      'Любой алфавит, 任何文字, हिन्दी',
      'من اليمين إلى اليسار \u202eעברית',
      '👩\u200d👩\u200d👧 🇺🇳',
      'composed \u00e9, decomposed e\u0301',
      '\ufeff  padded\t ',
    ]));

  it('keeps markup, escapes and control characters as given', () =>
    expectKeptAsGiven([
      '<script>alert("x")</script> &amp;',
      'back\\slash \\u0041 "quoted" {0} %s',
      'nul \0, escape \x1b, delete \x7f, separators \u2028\u2029',
      'lines\r\n\ndata: {"forged":true}\nid: 99\n\n',
    ]));

  it('keeps random code points as given', (t) => {
    const random = seededRandom(t);
    const codePoint = () => {
      const point = random.below(random.pick([0x80, 0x800, 0x10000, 0x110000]));
      return point >= 0xd800 && point <= 0xdfff ? 0xfffd : point;
    };
    const text = () => String.fromCodePoint(...range(1, random.between(1, 300)).map(codePoint));
    return expectKeptAsGiven(range(1, 20).map(() => `.${text()}`));
  });

  it('counts code points: 2,000 fit, and 2,001 are too large', async () => {
    const letters = ['a', 'é', '字', '🎬'];
    await expectKeptAsGiven(letters.map((letter) => letter.repeat(2000)));
    for (const letter of letters) {
      const reply = await author().post('/comments/long', {message: letter.repeat(2001)});
      expectProblem(reply, 413, 'too_large', /message.*2,?000/);
    }
  });

  it('reads a surrogate pair of escapes as one code point', async () => {
    const raw = `{"message":"${'\\ud83c\\udfac'.repeat(2000)}"}`;
    const reply = await author().send('POST', `/comments/${newVideo()}`, {raw});
    assert.equal(expectStatus(reply, 201).message, '🎬'.repeat(2000));
  });

  it('refuses a message that is missing, blank or not text, and takes no id for it', async () => {
    const video = newVideo();
    for (const message of [undefined, null, '', ' \t\r\n', '\u00a0\u2003\u3000', 7, ['hi'], {}]) {
      const reply = await author().post(`/comments/${video}`, {message});
      expectProblem(reply, 400, 'invalid_request', /message/);
    }
    assert.equal((await post(author(), video)).id, 1);
  });

  it('refuses a body that is not a JSON object', async () => {
    const send = (raw) => author().send('POST', '/comments/refused', {raw});
    for (const raw of ['', '[]', '"hi"', '7'])
      expectProblem(await send(raw), 400, 'invalid_request');
    for (const raw of ['hi', '{"message":"hi"', '{"message":"hi"} x', '{"message":"\\ud83c"}']) {
      expectProblem(await send(raw), 400, 'invalid_json');
    }
  });

  it('refuses bytes that are not UTF-8, and says so', async () => {
    const [stray, cut, overlong, surrogate, tooHigh] = ['ff', 'e282', 'c0af', 'eda080', 'f4908080'];
    for (const hex of [stray, cut, overlong, surrogate, tooHigh]) {
      const parts = [Buffer.from('{"message":"a'), Buffer.from(hex, 'hex'), Buffer.from('"}')];
      const reply = await author().send('POST', '/comments/refused', {raw: Buffer.concat(parts)});
      expectProblem(reply, 400, 'invalid_json', /UTF-8/);
    }
  });
});
