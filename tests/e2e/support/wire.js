// A bare TCP connection, for what a well-behaved HTTP or WebSocket library would never send.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {connect} from 'node:net';
import {toReply} from './http.js';
import {eventually} from './wait.js';

export async function dial(server) {
  const {hostname, port} = new URL(server.url);
  const socket = connect({host: hostname, port, noDelay: true});
  await once(socket, 'connect');
  return new Wire(socket);
}

/** The head of an HTTP/1.1 request. */
export function head(method, path, headers = {}) {
  const lines = Object.entries({host: 'localhost', ...headers}).map((pair) => pair.join(': '));
  return [`${method} ${path} HTTP/1.1`, ...lines, '', ''].join('\r\n');
}

/** A whole POST of JSON. */
export function postRequest(path, body, headers) {
  const text = JSON.stringify(body);
  return head('POST', path, {'content-length': Buffer.byteLength(text), ...headers}) + text;
}

class Wire {
  isClosed = false;
  unread = Buffer.alloc(0);

  constructor(socket) {
    this.socket = socket;
    socket.on('data', (bytes) => (this.unread = Buffer.concat([this.unread, bytes])));
    socket.on('error', () => (this.isClosed = true));
    socket.on('close', () => (this.isClosed = true));
  }

  /** Resolves once the kernel has the bytes, or has refused them. */
  write(bytes) {
    return new Promise((settle) => this.socket.write(bytes, settle));
  }

  async read(length) {
    await this.#until(`${length} bytes`, () => this.unread.length >= length);
    const bytes = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return bytes;
  }

  /** The next response, without reading a body. */
  async replyHead() {
    await this.#until('a response', () => this.unread.includes('\r\n\r\n'));
    const text = String(await this.read(this.unread.indexOf('\r\n\r\n') + 4));
    const [statusLine, ...lines] = text.trimEnd().split('\r\n');
    assert.match(statusLine, /^HTTP\/1\.[01] \d{3} /);
    const fields = lines.map((line) => /^([^:]+):\s*(.*)$/.exec(line));
    const headers = Object.fromEntries(
      fields.map(([, name, value]) => [name.toLowerCase(), value]),
    );
    return {status: Number(statusLine.split(' ')[1]), headers};
  }

  async reply() {
    const {status, headers} = await this.replyHead();
    return toReply(
      status,
      headers,
      String(await this.read(Number(headers['content-length'] ?? 0))),
    );
  }

  closed() {
    return eventually('the server to close the connection', () => this.isClosed);
  }

  async #until(what, isMet) {
    await eventually(what, () => this.isClosed || isMet());
    assert.ok(isMet(), `the connection closed before ${what}, after "${this.unread}"`);
  }
}
