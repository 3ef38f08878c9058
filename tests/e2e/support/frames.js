// WebSocket frames by hand (RFC 6455), over a `Wire`.
import assert from 'node:assert/strict';
import {dial, head} from './wire.js';

export const OPCODE = {continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10};

// The key is the example in the RFC.
export const UPGRADE_HEADERS = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': 13,
  'sec-websocket-key': 'dGhlIHNhbXBsZSBub25jZQ==',
};

const MASK = Buffer.from([0x12, 0x34, 0x56, 0x78]);
const TWO_BYTE_LENGTH = 126;

export async function upgrade(server, headers) {
  const wire = await dial(server);
  wire.write(head('GET', '/ws', {...UPGRADE_HEADERS, ...headers}));
  assert.equal((await wire.replyHead()).status, 101);
  return wire;
}

/** A client's frame of under 64 KiB. */
export function frame(opcode, content = '', {final = true, masked = true, reserved = 0} = {}) {
  const payload = Buffer.from(content);
  const {length} = payload;
  const [first, ...rest] =
    length < TWO_BYTE_LENGTH ? [length] : [TWO_BYTE_LENGTH, length >> 8, length & 0xff];
  const start = [(final << 7) | (reserved << 4) | opcode, (masked << 7) | first, ...rest];
  const body = masked ? [MASK, payload.map((byte, at) => byte ^ MASK[at % 4])] : [payload];
  return Buffer.concat([Buffer.from(start), ...body]);
}

/** A server's frame of under 64 KiB. */
export async function readFrame(wire) {
  const [first, second] = await wire.read(2);
  const length = second === TWO_BYTE_LENGTH ? (await wire.read(2)).readUInt16BE() : second;
  return {opcode: first & 0x0f, payload: await wire.read(length)};
}

export async function readMessage(wire) {
  const {opcode, payload} = await readFrame(wire);
  assert.equal(opcode, OPCODE.text);
  return JSON.parse(payload);
}

export async function readCloseCode(wire) {
  const {opcode, payload} = await readFrame(wire);
  assert.equal(opcode, OPCODE.close, `expected a close frame, not "${payload}"`);
  return payload.readUInt16BE();
}
