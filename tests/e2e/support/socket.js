// A client of /ws that hides nothing: it never retries, reconnects or drops a repeated event.
import assert from 'node:assert/strict';
import WebSocket from 'ws';
import {bearer, readReply} from './http.js';
import {Routes} from './routes.js';
import {Stream} from './stream.js';
import {eventually, within} from './wait.js';

/**
 * Opens /ws, with `token` on the upgrade. Other options are those of the `ws` package. If the
 * upgrade is refused, the error has the HTTP `reply`.
 */
export function connect(server, {token, path = '/ws', headers, ...options} = {}) {
  const ws = new WebSocket(server.url.replace('http', 'ws') + path, {
    headers: {...bearer(token), ...headers},
    ca: server.ca,
    ...options,
  });
  const socket = new Socket(ws);
  const opened = new Promise((resolve, reject) => {
    ws.on('open', () => resolve(socket));
    ws.on('error', reject);
    ws.on('unexpected-response', async (_request, response) => {
      const reply = await readReply(response);
      reject(Object.assign(new Error(`the upgrade was refused: ${reply.text}`), {reply}));
      ws.terminate();
    });
  });
  return within('the WebSocket to open', opened);
}

export const connectAs = (server, user, ...roles) =>
  connect(server, {token: server.token({user, roles})});

/** The HTTP reply to an upgrade that must be refused. */
export function refusedUpgrade(server, options) {
  return connect(server, options).then(
    () => assert.fail('the upgrade was accepted'),
    (error) => error.reply ?? Promise.reject(error),
  );
}

/** What a request fails with if its connection closes first. */
export class Disconnected extends Error {}

class Socket extends Routes {
  /** Messages that are neither an awaited reply nor an event of a confirmed subscription. */
  strays = [];
  #closeCode;
  #lastId = 0;
  #waiting = new Map();
  #streams = new Map();

  constructor(ws) {
    super();
    this.ws = ws;
    ws.on('message', (text) => this.#receive(JSON.parse(text)));
    ws.on('close', (code) => {
      this.#closeCode = code;
      for (const stream of this.#streams.values()) stream.isOver = true;
      for (const {reject} of this.#waiting.values()) reject(new Disconnected(`closed: ${code}`));
    });
  }

  /** Sends `fields` under a new id, unless they have one, and gives the reply. */
  ask(fields, onReply) {
    if (this.#closeCode) return Promise.reject(new Disconnected(`closed: ${this.#closeCode}`));
    const message = {id: ++this.#lastId, ...fields};
    const reply = new Promise((resolve, reject) => {
      this.#waiting.set(message.id, {resolve, reject, onReply});
    });
    this.ws.send(JSON.stringify(message));
    return within(`the reply to message ${message.id}`, reply);
  }

  send(method, path, {body, key} = {}) {
    return this.ask({method, path, body, idempotencyKey: key});
  }

  /** Gives the topic's `Stream`, whose `after` is where the server said that it starts. */
  async subscribe(topic, after) {
    const stream = new Stream();
    const reply = await this.ask({subscribe: topic, after}, ({status}) => {
      if (status === 200) this.#streams.set(topic, stream);
    });
    assert.equal(reply.status, 200, JSON.stringify(reply));
    return Object.assign(stream, {after: reply.body?.after});
  }

  unsubscribe(topic) {
    return this.ask({unsubscribe: topic}, () => this.#streams.delete(topic));
  }

  async nextStray() {
    await eventually('a message', () => this.strays.length > 0 || this.#closeCode);
    assert.notEqual(this.strays.length, 0, `closed: ${this.#closeCode}`);
    return this.strays.shift();
  }

  /** Waits for the connection to close, and gives the close code. */
  closed() {
    return eventually('the WebSocket to close', () => this.#closeCode);
  }

  #receive(message) {
    const waiting = this.#waiting.get(message.id);
    if (waiting) {
      this.#waiting.delete(message.id);
      waiting.onReply?.(message);
      waiting.resolve(message);
    } else if (this.#streams.has(message.topic)) {
      this.#streams.get(message.topic).receive(message);
    } else {
      this.strays.push(message);
    }
  }
}
