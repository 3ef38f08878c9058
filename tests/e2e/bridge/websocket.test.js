import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {eventOf, newVideo, post, postMany, range} from '../support/comments.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';
import {connect, connectAs} from '../support/socket.js';

describe('WebSocket messages', () => {
  const node = suiteNode();

  it('are answered under their id, a number or a string', async () => {
    const socket = await connect(node, {path: '/ws?video=any'});
    for (const id of [0, -1, Number.MAX_SAFE_INTEGER, '', '7', 'a "quoted"\n🎬']) {
      expectStatus(await socket.ask({id, method: 'GET', path: '/healthz'}), 200);
    }
  });

  it('that cannot be read are answered with a null id, and the connection stays', async () => {
    const socket = await connect(node);
    const unreadable = {
      invalid_json: ['', 'hello', '{"id":1', '{"id":1}{"id":2}'],
      invalid_request: ['[]', '7', '{"subscribe":"comments/any"}', '{"id":{},"auth":"x"}'],
    };
    for (const [code, texts] of Object.entries(unreadable)) {
      for (const text of texts) {
        socket.ws.send(text);
        const reply = await socket.nextStray();
        expectProblem(reply, 400, code);
        assert.equal(reply.id, null);
      }
    }
    expectStatus(await socket.get('/healthz'), 200);
  });

  it('that ask for nothing known are refused under their id', async () => {
    const socket = await connectAs(node, 'author');
    for (const fields of [
      {},
      {method: 'GET'},
      {method: 'GET', path: 7},
      {method: 7, path: '/healthz'},
      {method: 'POST', path: '/comments/any'},
      {method: 'POST', path: '/comments/any', body: {message: 'hi'}, idempotencyKey: 7},
      {subscribe: 7},
      {unsubscribe: []},
      {auth: 7},
    ]) {
      expectProblem(await socket.ask(fields), 400, 'invalid_request');
    }
  });

  it('cannot fetch what is not JSON', async () => {
    const socket = await connect(node);
    for (const path of ['/', '/app/odeon.js', '/ws', '/events/comments/any']) {
      const {status} = await socket.get(path);
      assert.ok(status >= 400 && status < 500, `${path} gave ${status}`);
    }
  });

  it('confirm a subscription, with where it starts, before its events', async () => {
    const [socket, video] = [await connectAs(node, 'author'), newVideo()];
    const comments = await postMany(socket, video, 3);
    socket.ws.send(JSON.stringify({id: 'mine', subscribe: `comments/${video}`, after: 2}));
    assert.deepEqual(await socket.nextStray(), {id: 'mine', status: 200, body: {after: 2}});
    assert.deepEqual(await socket.nextStray(), eventOf(comments[2]));
    assert.equal((await (await connect(node)).subscribe(`comments/${video}`)).after, 3);
  });

  it('refuse a second subscription to a topic, and keep the first', async () => {
    const [socket, video] = [await connectAs(node, 'author'), newVideo()];
    const topic = `comments/${video}`;
    const [stream, second] = await Promise.all([
      socket.subscribe(topic),
      socket.ask({subscribe: topic}),
    ]);
    expectProblem(second, 409, 'already_subscribed');
    await postMany(socket, video, 2);
    await stream.through(2);
    assert.deepEqual(stream.seqs, [1, 2]);
  });

  it('carry many topics, and stop only the one that is unsubscribed', async () => {
    const socket = await connectAs(node, 'author');
    const videos = range(1, 5).map(newVideo);
    const streams = await Promise.all(videos.map((video) => socket.subscribe(`comments/${video}`)));
    const {status, body} = await socket.unsubscribe(`comments/${videos[0]}`);
    assert.deepEqual([status, body], [200, undefined]);

    const comments = [];
    for (const video of videos) comments.push(await post(socket, video));
    for (const at of range(1, 4)) {
      assert.deepEqual(await streams[at].take(1), [eventOf(comments[at])]);
    }
    assert.deepEqual(socket.strays, []);
  });

  it('answer an unsubscribe that is pipelined behind its subscribe, and both hold', async () => {
    const [socket, video] = [await connectAs(node, 'author'), newVideo()];
    const topic = `comments/${video}`;
    const [, ending] = await Promise.all([
      socket.ask({subscribe: topic}),
      socket.unsubscribe(topic),
    ]);
    expectStatus(ending, 200);
    await post(socket, video);
    await socket.subscribe(topic);
    assert.deepEqual(socket.strays, []);
  });

  it('may be abandoned unanswered without harm to others', async () => {
    const video = newVideo();
    for (let round = 0; round < 30; round++) {
      const {ws} = await connectAs(node, 'author');
      const write = {id: 1, method: 'POST', path: `/comments/${video}`, body: {message: 'hi'}};
      ws.send(JSON.stringify(write));
      ws.send(JSON.stringify({id: 2, subscribe: `comments/${video}`, after: 0}));
      ws.terminate();
    }
    const counter = await (await connect(node)).subscribe(`viewers/${video}`);
    await counter.showing({count: 0});
    expectStatus(await anonymous(node).get(`/comments/${video}`), 200);
  });
});
