// Clients on every node, who keep a record of all that they ask and are told. `checker.js` says
// what is in it.
import {setTimeout as pause} from 'node:timers/promises';
import {history, newVideo, pagesOf, range} from '../../support/comments.js';
import {anonymous, signedIn} from '../../support/http.js';
import {connectAs, Disconnected} from '../../support/socket.js';
import {eventually} from '../../support/wait.js';
import {Viewer} from './viewer.js';

const VIDEOS = 9;
const TICK_MS = 10;
const MOST_IN_FLIGHT = 600;
const RETRY_MS = 50;

const COMMENT_OUTCOMES = {201: 'acknowledged', 202: 'pending', 503: 'refused', 504: 'unknown'};
const MUTE_OUTCOMES = {200: 'acknowledged', 503: 'refused', 504: 'unknown'};
const DISCONNECTED = {status: 504};

/** One node's connection, which is opened again when the node is back. */
class Client {
  inFlight = 0;
  #socket;
  #isConnecting = false;

  constructor(node) {
    this.node = node;
  }

  get isFree() {
    return this.#socket?.ws.readyState === 1 && this.inFlight < MOST_IN_FLIGHT;
  }

  async keepConnected() {
    if (this.#isConnecting || !this.node.isRunning || this.#socket?.ws.readyState === 1) return;
    this.#isConnecting = true;
    this.#socket = await connectAs(this.node, 'author', 'moderator').catch(() => undefined);
    this.#isConnecting = false;
  }

  async send(method, path, options) {
    this.inFlight++;
    try {
      return await this.#socket.send(method, path, options);
    } catch (error) {
      if (error instanceof Disconnected) return DISCONNECTED;
      throw error;
    } finally {
      this.inFlight--;
    }
  }

  close() {
    this.#socket?.ws.terminate();
  }
}

export class Workload {
  videos = range(1, VIDEOS).map(newVideo);
  comments = [];
  mutes = [];
  reads = [];
  /** What no fault excuses, such as a 500. */
  surprises = [];
  #random;
  #clients = [];
  #viewers = [];
  #underWay = new Set();
  #ticker;
  #named = 0;

  /** Starts at once. `nodes` may grow while it runs. */
  constructor(nodes, random, tickMs = TICK_MS) {
    this.nodes = nodes;
    this.#random = random;
    this.#ticker = setInterval(() => this.#tick(), tickMs);
  }

  /** Waits until each video, and each of `nodes`, has acknowledged a comment sent after now. */
  async progress(nodes) {
    const from = this.comments.length;
    await eventually(`comments by way of ${nodes.map(({name}) => name)}`, () => {
      const done = this.comments
        .slice(from)
        .filter(({outcome, node}) => outcome === 'acknowledged' && nodes.includes(node));
      const count = (field) => new Set(done.map((comment) => comment[field])).size;
      return count('video') === VIDEOS && count('node') === nodes.length;
    });
  }

  /** Waits until `node` has left a comment pending, refused a write and given a stale read. */
  async hardship(node) {
    const since = performance.now();
    const has = (list, isOne) => list.some((op) => op.node === node && op.end > since && isOne(op));
    await eventually(`${node.name} to answer 202`, () =>
      has(this.comments, ({outcome}) => outcome === 'pending'),
    );
    await eventually(`${node.name} to read stale`, () => has(this.reads, ({stale}) => stale));
    await eventually(`${node.name} to answer 503`, () =>
      has(this.mutes, ({outcome}) => outcome === 'refused'),
    );
  }

  /** Call it once the node's disk is gone: a pending write does not outlive that. */
  forgetReceiptsOf(node) {
    const now = performance.now();
    for (const comment of this.comments) {
      if (comment.node === node && comment.start < now) comment.mayBeLost = true;
    }
  }

  /** Sends no more, and waits for the answers. */
  async quiet() {
    clearInterval(this.#ticker);
    await eventually('the last answers', () => this.#underWay.size === 0);
  }

  /** Gives the whole record, with what the server has kept. No write may still be pending. */
  async record() {
    const node = this.nodes.find(({isRunning}) => isRunning);
    const kept = {};
    for (const video of this.videos) {
      const mutes = await pagesOf(signedIn(node, 'staff', 'moderator'), `/comments/${video}/mutes`);
      const muted = mutes.flat().map(({userId}) => userId);
      kept[video] = {comments: await history(anonymous(node), video), muted};
    }
    const viewers = this.#viewers.filter((viewer) => viewer.node.isRunning);
    await Promise.all(viewers.map((viewer) => viewer.catchUp(kept[viewer.video].comments.length)));
    const {comments, mutes, reads, surprises} = this;
    return {comments, mutes, reads, surprises, kept, viewers: viewers.map((one) => one.record())};
  }

  /** Leaves them out of the record. */
  dismissViewers() {
    for (const viewer of this.#viewers.splice(0)) viewer.close();
  }

  close() {
    clearInterval(this.#ticker);
    for (const client of this.#clients.splice(0)) client.close();
    this.dismissViewers();
  }

  #tick() {
    for (const node of this.nodes.slice(this.#clients.length)) {
      this.#clients.push(new Client(node));
      this.#viewers.push(...this.videos.map((video) => new Viewer(node, video, this.#random)));
    }
    for (const client of this.#clients) {
      client.keepConnected();
      if (!client.isFree) continue;
      this.#begin(this.#comment(client));
      this.#begin(this.#random.below(4) === 0 ? this.#mute(client) : this.#read(client));
    }
  }

  #begin(operation) {
    this.#underWay.add(operation);
    operation
      .catch((error) => this.surprises.push(error.message))
      .finally(() => this.#underWay.delete(operation));
  }

  #newOperation({node}, fields) {
    return {node, video: this.#random.pick(this.videos), start: performance.now(), ...fields};
  }

  // Half have a key, and are sent again by way of any node for as long as the outcome is unknown.
  async #comment(firstClient) {
    const message = `comment ${++this.#named}`;
    const key = this.#random.below(2) === 0 ? message : undefined;
    const comment = this.#newOperation(firstClient, {message, outcome: 'unknown'});
    this.comments.push(comment);
    for (let client = firstClient; client; client = await this.#clientForRetry()) {
      Object.assign(comment, {node: client.node});
      const reply = await client.send('POST', `/comments/${comment.video}`, {body: {message}, key});
      const outcome = outcomeOf(reply, COMMENT_OUTCOMES);
      // That a retry was refused says nothing of the first attempt.
      if (outcome !== 'refused' || !comment.isRetried) comment.outcome = outcome;
      Object.assign(comment, {end: performance.now(), answer: reply.body});
      if (comment.outcome !== 'unknown' || !key) return;
      comment.isRetried = true;
    }
  }

  async #clientForRetry() {
    while (this.#clients.length > 0) {
      await pause(RETRY_MS);
      const client = this.#clients.length > 0 && this.#random.pick(this.#clients);
      if (client.isFree) return client;
    }
  }

  // A write that is never left pending, and so can be refused.
  async #mute(client) {
    const mute = this.#newOperation(client, {user: `user-${++this.#named}`});
    const path = `/comments/${mute.video}/mutes/${mute.user}`;
    const outcome = outcomeOf(await client.send('PUT', path, {body: {}}), MUTE_OUTCOMES);
    this.mutes.push({...mute, outcome, end: performance.now()});
  }

  async #read(client) {
    const read = this.#newOperation(client);
    const reply = await client.send('GET', `/comments/${read.video}?pageSize=1`);
    if (reply.status === 503 || reply === DISCONNECTED) return;
    if (reply.status !== 200) throw new Error(`a read got ${JSON.stringify(reply)}`);
    const {items, stale} = reply.body;
    this.reads.push({...read, newest: items[0], stale, end: performance.now()});
  }
}

function outcomeOf(reply, outcomes) {
  if (reply.status in outcomes) return outcomes[reply.status];
  throw new Error(`a write got ${JSON.stringify(reply)}`);
}
