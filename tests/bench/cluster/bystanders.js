// `node bystanders.js VIEWERS COMMENTS PORT...` watches the generator's first video over
// WebSockets. It prints `started` once all viewers have subscribed, and `passed` once each has had
// every comment once and in order. Anything else ends it with an error.

import {connect} from 'node:net';
import {frame, OPCODE, UPGRADE_HEADERS} from '../../e2e/support/frames.js';
import {head} from '../../e2e/support/wire.js';

const [viewers, comments, ...ports] = process.argv.slice(2).map(Number);

const OPENINGS_AT_ONCE = 128;
const UPGRADE = head('GET', '/ws?video=v1', UPGRADE_HEADERS);
const SUBSCRIBE = frame(OPCODE.text, '{"id":1,"subscribe":"comments/v1"}');
const SUBSCRIBED = '{"id":1,"status":200,"body":{"after":0}}';
const buffer = Buffer.alloc(64 * 1024);

let finished = 0;

class Viewer {
  #socket;
  #unread = '';
  #isUpgraded = false;
  #seen = -1; // The reply to `subscribe` comes first.
  #onSubscribed;

  open(port) {
    const callback = (size) => this.#read(buffer.latin1Slice(0, size));
    this.#socket = connect({host: '127.0.0.1', port, onread: {buffer, callback}});
    this.#socket.on('close', () => fail(`a connection closed after ${this.#seen} comments`));
    this.#socket.write(UPGRADE);
    return new Promise((resolve) => (this.#onSubscribed = resolve));
  }

  #read(bytes) {
    this.#unread += bytes;
    if (this.#isUpgraded) {
      while (this.#takeFrame());
    } else if (this.#unread.endsWith('\r\n\r\n')) {
      if (!this.#unread.startsWith('HTTP/1.1 101')) fail(this.#unread);
      [this.#isUpgraded, this.#unread] = [true, ''];
      this.#socket.write(SUBSCRIBE);
    }
  }

  #takeFrame() {
    const byte = (at) => this.#unread.charCodeAt(at);
    const [start, size] = byte(1) === 126 ? [4, byte(2) * 256 + byte(3)] : [2, byte(1)];
    if (!(start + size <= this.#unread.length)) return false;
    const payload = this.#unread.slice(start, start + size);
    if ((byte(0) & 0x0f) === OPCODE.ping) this.#socket.write(frame(OPCODE.pong, payload));
    else this.#take(payload);
    this.#unread = this.#unread.slice(start + size);
    return true;
  }

  #take(message) {
    const seq = ++this.#seen;
    const expected = seq === 0 ? SUBSCRIBED : `{"topic":"comments/v1","seq":${seq},`;
    if (seq > comments || !message.startsWith(expected)) fail(`${message} is not event ${seq}`);
    if (seq === 0) this.#onSubscribed();
    if (seq === comments && ++finished === viewers) console.log('passed');
  }
}

function fail(cause) {
  console.error(cause);
  process.exit(1);
}

let opened = 0;
const keepOpening = async () => {
  while (opened < viewers) await new Viewer().open(ports[opened++ % ports.length]);
};
await Promise.all(Array.from({length: OPENINGS_AT_ONCE}, keepOpening));
console.log('started');
