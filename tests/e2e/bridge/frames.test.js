import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteNode} from '../support/fixtures.js';
import {
  frame,
  OPCODE,
  readCloseCode,
  readFrame,
  readMessage,
  upgrade,
  UPGRADE_HEADERS,
} from '../support/frames.js';
import {anonymous, bearer} from '../support/http.js';
import {seededRandom} from '../support/random.js';
import {connect} from '../support/socket.js';
import {dial, head} from '../support/wire.js';

const {continuation, text, binary, close, ping, pong} = OPCODE;

const HEALTH = JSON.stringify({id: 1, method: 'GET', path: '/healthz'});
const MESSAGE = 'по частям 🎬';
const COMMENT = Buffer.from(
  JSON.stringify({id: 1, method: 'POST', path: '/comments/any', body: {message: MESSAGE}}),
);

const VIOLATIONS = {
  'a binary message': [1003, frame(binary, HEALTH)],
  'text that is not UTF-8': [1007, frame(text, [0x22, 0xff, 0x22])],
  'text that ends inside a character': [1007, frame(text, [0x22, 0xe2, 0x82])],
  'a length of 2^62': [1009, Buffer.from('81ff400000000000000012345678', 'hex')],
  'an unmasked frame': [1002, frame(text, HEALTH, {masked: false})],
  'a reserved bit': [1002, frame(text, HEALTH, {reserved: 4})],
  'an unknown opcode': [1002, frame(3)],
  'a continuation of nothing': [1002, frame(continuation, HEALTH)],
  'a message inside a message': [1002, frame(text, '{', {final: false}), frame(text, HEALTH)],
  'a fragmented ping': [1002, frame(ping, '', {final: false})],
  'a ping of 126 bytes': [1002, frame(ping, 'x'.repeat(126))],
};

describe('WebSocket framing', () => {
  const node = suiteNode();

  it('takes the handshake of a browser', async () => {
    const wire = await dial(node);
    const headers = {...UPGRADE_HEADERS, connection: 'keep-alive, Upgrade', upgrade: 'WebSocket'};
    wire.write(head('GET', '/ws', headers));
    const reply = await wire.replyHead();
    assert.equal(reply.status, 101);
    assert.equal(reply.headers['sec-websocket-accept'], 's3pPLMBiTxaQ9kYGzzhZRbK+xOo=');
    wire.write(frame(text, HEALTH));
    expectStatus(await readMessage(wire), 200);
  });

  it('refuses a handshake that is not one', async () => {
    const flaws = [{'sec-websocket-version': 8}, {'sec-websocket-key': ''}];
    for (const headers of [{}, ...flaws.map((flaw) => ({...UPGRADE_HEADERS, ...flaw}))]) {
      expectProblem(await anonymous(node).get('/ws', {headers}), 400, 'invalid_request');
    }
  });

  it('joins fragments, even those that split a character', async () => {
    const wire = await upgrade(node, bearer(node.token()));
    const fragments = [...COMMENT].map((byte) => frame(continuation, [byte], {final: false}));
    wire.write(Buffer.concat([frame(text, '', {final: false}), ...fragments, frame(continuation)]));
    assert.equal(expectStatus(await readMessage(wire), 201).message, MESSAGE);
  });

  it('reads frames however they are cut into packets', async (t) => {
    const [random, wire] = [seededRandom(t), await upgrade(node, bearer(node.token()))];
    const long = frame(text, String(COMMENT).padEnd(200));
    const bytes = Buffer.concat([frame(text, COMMENT), long, frame(text, COMMENT)]);
    for (let at = 0; at < bytes.length;) {
      await wire.write(bytes.subarray(at, (at += random.between(1, 9))));
      await anonymous(node).get('/healthz'); // Lets the server read this piece alone.
    }
    for (let count = 0; count < 3; count++) {
      assert.equal(expectStatus(await readMessage(wire), 201).message, MESSAGE);
    }
  });

  it('answers a ping with its payload, in the middle of a message too', async () => {
    const wire = await upgrade(node);
    wire.write(frame(text, HEALTH.slice(0, 9), {final: false}));
    wire.write(frame(pong, 'unasked'));
    wire.write(frame(ping, 'there?'));
    assert.deepEqual(await readFrame(wire), {opcode: pong, payload: Buffer.from('there?')});
    wire.write(frame(continuation, HEALTH.slice(9)));
    expectStatus(await readMessage(wire), 200);
  });

  it('answers a close', async () => {
    const socket = await connect(node);
    socket.ws.close(1000, 'done');
    assert.equal(await socket.closed(), 1000);

    const wire = await upgrade(node);
    wire.write(frame(close));
    assert.equal((await readFrame(wire)).opcode, close);
    await wire.closed();
  });

  for (const [violation, [code, ...frames]] of Object.entries(VIOLATIONS)) {
    it(`closes with ${code} on ${violation}`, async () => {
      const wire = await upgrade(node);
      wire.write(Buffer.concat(frames));
      assert.equal(await readCloseCode(wire), code);
      await wire.closed();
    });
  }
});
