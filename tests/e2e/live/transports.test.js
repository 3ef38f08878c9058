import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {testServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {connectAs} from '../support/socket.js';

// Each step: the expected status, then the request.
const STEPS = [
  [201, 'POST', '/comments/video', {body: {message: 'first'}, key: 'the-key'}],
  [201, 'POST', '/comments/video', {body: {message: 'first'}, key: 'the-key'}],
  [422, 'POST', '/comments/video', {body: {message: 'other'}, key: 'the-key'}],
  [201, 'POST', '/comments/video', {body: {message: 'второй 🎬'}}],
  [400, 'POST', '/comments/video', {body: {message: ''}}],
  [400, 'POST', '/comments/video', {body: []}],
  [413, 'POST', '/comments/video', {body: {message: 'x'.repeat(2001)}}],
  [200, 'GET', '/comments/video?pageSize=1&sort=asc'],
  [400, 'GET', '/comments/video?pageSize=0'],
  [204, 'DELETE', '/comments/video/1'],
  [404, 'DELETE', '/comments/video/9'],
  [200, 'GET', '/comments/video?since=0'],
  [200, 'PUT', '/comments/video/settings', {body: {slowSeconds: 5}}],
  [403, 'PUT', '/comments/other/settings', {body: {slowSeconds: 5}}],
  [200, 'GET', '/comments/video/settings'],
  [200, 'PUT', '/comments/video/mutes/a%20viewer', {body: {}}],
  [200, 'GET', '/comments/video/mutes'],
  [204, 'DELETE', '/comments/video/mutes/a%20viewer'],
  [200, 'GET', '/info'],
  [200, 'GET', '/healthz'],
  [403, 'POST', '/session', {body: {name: 'guest'}}],
  [404, 'GET', '/nowhere'],
  [405, 'PUT', '/comments/video', {body: {}}],
];

const withoutTimes = (key, value) => (key === 'createdAt' ? undefined : value);

async function play(client) {
  const transcript = [];
  for (const [expected, method, path, options] of STEPS) {
    const {status, body} = await client.send(method, path, options);
    transcript.push(JSON.stringify({method, path, status, body}, withoutTimes));
    assert.equal(status, expected, transcript.at(-1));
  }
  return transcript;
}

describe('HTTP and the WebSocket', () => {
  it('give the same answers to the same requests', async (t) => {
    const [one, other] = [await testServer(t), await testServer(t)];
    assert.deepEqual(
      await play(await connectAs(one, 'staff', 'moderator:video')),
      await play(signedIn(other, 'staff', 'moderator:video')),
    );
  });
});
