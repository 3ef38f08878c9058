import {setTimeout as pause} from 'node:timers/promises';
import {TRANSPORTS} from '../../support/viewers.js';
import {eventually} from '../../support/wait.js';

const RETRY_MS = 50;

/** Watches one video on one node from its first comment, and resumes if the node is restarted. */
export class Viewer {
  #streams = [];
  #cutOff = [];
  #lastError;
  #isClosed = false;

  constructor(node, video, random) {
    this.node = node;
    this.video = video;
    this.#watch(random.pick(TRANSPORTS));
  }

  get #events() {
    return this.#streams.flatMap(({events}) => events);
  }

  /** Waits for `count` events. What is still missing after that is for the checker to tell. */
  async catchUp(count) {
    await eventually('events', () => this.#events.length >= count).catch(() => {});
  }

  record() {
    const {node, video} = this;
    const seen = this.#events.map(({data}) => data);
    return {node, video, seen, cutOff: this.#cutOff, lastError: this.#lastError?.message};
  }

  close() {
    this.#isClosed = true;
    this.#streams.at(-1)?.drop();
  }

  async #watch(transport) {
    for (; !this.#isClosed; await pause(RETRY_MS)) {
      if (!this.node.isRunning) continue;
      const {changes} = this.node;
      const stream = await transport
        .watch(this.node, `comments/${this.video}`, {after: this.#events.at(-1)?.seq ?? 0})
        .catch((error) => void (this.#lastError = error));
      if (!stream) continue;
      this.#streams.push(stream);
      while (!stream.isOver && !this.#isClosed) await pause(RETRY_MS);
      stream.drop();
      if (!this.#isClosed && this.node.changes === changes) {
        this.#cutOff.push(stream.problem ?? 'its connection closed');
      }
    }
  }
}
