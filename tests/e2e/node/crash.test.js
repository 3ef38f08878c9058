import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {history, post, range} from '../support/comments.js';
import {testNode} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';
import {Ledger} from '../support/ledger.js';
import {seededRandom} from '../support/random.js';
import {connectAs, Disconnected} from '../support/socket.js';
import {TRANSPORTS} from '../support/viewers.js';
import {eventually} from '../support/wait.js';

const KILLS = 8;
const WRITES_IN_FLIGHT = 24;

/** The author and the viewer of one video, who come back after each crash. */
class Audience {
  ledger = new Ledger();
  #unanswered = [];
  #written = 0;

  constructor(node, video) {
    this.node = node;
    this.video = video;
  }

  /** Resumes watching, and retries what had no answer. */
  async reconnect(transport) {
    const after = this.ledger.delivered.length;
    this.viewer = await transport.watch(this.node, `comments/${this.video}`, {after});
    this.author = await connectAs(this.node, 'author');
    await Promise.all(this.#unanswered.splice(0).map((message) => this.#post(message)));
  }

  async postUntilDisconnected() {
    const keepPosting = async () => {
      while (await this.#post(`comment ${++this.#written}`));
    };
    await Promise.all(range(1, WRITES_IN_FLIGHT).map(keepPosting));
    await this.viewer.ended();
    this.recordDeliveries();
  }

  recordDeliveries() {
    for (const event of this.viewer.events) this.ledger.delivered.push(event.data);
  }

  async #post(message) {
    try {
      this.ledger.acknowledged.push(await post(this.author, this.video, message, {key: message}));
      return true;
    } catch (error) {
      if (!(error instanceof Disconnected)) throw error;
      this.#unanswered.push(message);
      return false;
    }
  }
}

describe('kill -9 under load', () => {
  for (const threads of [1, 2]) {
    it(`loses and doubles nothing that anyone saw, with --threads ${threads}`, async (t) => {
      const [random, node] = [seededRandom(t), await testNode(t, {threads})];
      const audiences = range(1, 4).map((n) => new Audience(node, `video-${n}`));
      const reconnect = () =>
        Promise.all(audiences.map((a) => a.reconnect(random.pick(TRANSPORTS))));
      const total = () => audiences.reduce((sum, {ledger}) => sum + ledger.acknowledged.length, 0);

      for (let kill = 0; kill < KILLS; kill++) {
        await reconnect();
        const enough = total() + random.between(1, 1500);
        await Promise.all([
          ...audiences.map((audience) => audience.postUntilDisconnected()),
          eventually('comments to be acknowledged', () => total() >= enough).then(() =>
            node.kill(),
          ),
        ]);
        await node.restart();
      }

      await reconnect();
      for (const audience of audiences) {
        const {ledger, viewer, video} = audience;
        const kept = await history(anonymous(node), video);
        await viewer.take(kept.length - ledger.delivered.length);
        audience.recordDeliveries();
        ledger.check(kept);
      }
    });
  }
});

describe('the ledger that checks this', () => {
  const commentsOf = (messages) => [...messages].map((message, at) => ({id: at + 1, message}));
  const check = ({acknowledged, delivered, kept}) => {
    const told = {acknowledged: commentsOf(acknowledged), delivered: commentsOf(delivered)};
    Object.assign(new Ledger(), told).check(commentsOf(kept));
  };

  it('passes a true history, and catches each planted fault', () => {
    const sound = {acknowledged: 'abc', delivered: 'abc', kept: 'abc'};
    check(sound);
    assert.throws(() => check({...sound, kept: 'ab'}), /acknowledged 3 is lost/);
    assert.throws(() => check({...sound, kept: 'abcc'}), /doubled/);
    assert.throws(() => check({...sound, kept: 'abcd'}), /never acknowledged/);
    assert.throws(() => check({...sound, delivered: 'abx'}), /delivered 3 is lost/);
    assert.throws(() => check({...sound, delivered: 'aabc'}), /out of place/);
  });
});
