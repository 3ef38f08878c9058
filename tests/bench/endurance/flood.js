// Writes requests down many WebSockets, faster than a node can take them, and counts the answers.
// Frames are made once and sent again and again, so that this process is not the limit.

import {once} from 'node:events';
import {connect} from 'node:net';
import {frame, OPCODE, UPGRADE_HEADERS} from '../../e2e/support/frames.js';
import {head} from '../../e2e/support/wire.js';

const FRAMES_PER_WRITE = 64;
const WRITES_PER_CONNECTION = 16;
const TICK_MS = 5;
const STATUS = /"status":(\d{3}),"bod/g;
/** All but the last byte of that, so that one that a read has cut is counted once. */
const TAIL_BYTES = '"status":201,"bo'.length;

class Line {
  #tail = '';
  #writes = 0;

  constructor(socket, batches, statuses) {
    Object.assign(this, {socket, batches});
    socket.on('data', (bytes) => {
      const text = this.#tail + bytes.latin1Slice();
      for (const [, status] of text.matchAll(STATUS)) {
        statuses[status] = (statuses[status] ?? 0) + 1;
      }
      this.#tail = text.slice(-TAIL_BYTES);
    });
  }

  /** Gives these requests up if the node has stopped reading, and the socket is full. */
  write() {
    if (this.socket.writableLength > 0) return;
    this.socket.write(this.batches[this.#writes++ % this.batches.length]);
  }
}

export class Flood {
  /** The number of answers, by status. */
  statuses = {};
  #lines = [];
  #timer;

  /** `request(number)` gives a WebSocket message without its id. */
  static async open(node, connections, request) {
    const flood = new Flood();
    let made = 0;
    const one = () => frame(OPCODE.text, JSON.stringify({id: 1, ...request(made++)}));
    const batch = () => Buffer.concat(Array.from({length: FRAMES_PER_WRITE}, one));
    const authorization = `Bearer ${node.token({roles: ['admin']})}`;
    while (flood.#lines.length < connections) {
      const socket = connect({host: '127.0.0.1', port: node.port, noDelay: true});
      socket.write(head('GET', '/ws', {...UPGRADE_HEADERS, authorization}));
      await once(socket, 'data');
      const batches = Array.from({length: WRITES_PER_CONNECTION}, batch);
      flood.#lines.push(new Line(socket, batches, flood.statuses));
    }
    return flood;
  }

  get accepted() {
    return (this.statuses[200] ?? 0) + (this.statuses[201] ?? 0);
  }

  /** Offers `rate` requests a second, whatever the node does. */
  start(rate) {
    const began = performance.now();
    let writes = 0;
    this.#timer = setInterval(() => {
      const due = ((performance.now() - began) * rate) / 1000 / FRAMES_PER_WRITE;
      for (; writes < due; writes++) this.#lines[writes % this.#lines.length].write();
    }, TICK_MS);
  }

  /** As clients do that give up. */
  stop() {
    clearInterval(this.#timer);
    for (const {socket} of this.#lines) socket.resetAndDestroy();
  }
}
