import {eventually} from './wait.js';

/** What one subscriber has received of one topic, over either transport. */
export class Stream {
  events = [];
  /** The problem in the `end` event, if the server sent one. */
  problem;
  /** Whether the subscription or its connection has ended. */
  isOver = false;

  get seqs() {
    return this.events.map((event) => event.seq);
  }

  get latest() {
    return this.events.at(-1);
  }

  receive(event) {
    if (event.type === 'end') {
      this.problem = event.data;
      this.isOver = true;
    } else {
      this.events.push(event);
    }
  }

  /** Waits for `count` events, and returns all that have come. */
  take(count) {
    return this.#until(`${count} events`, () => this.events.length >= count);
  }

  /** Waits for the event `seq`, and returns all that have come. */
  through(seq) {
    return this.#until(`event ${seq}`, () => this.latest?.seq >= seq);
  }

  /** Waits until the newest event of a topic of current values has these fields. */
  showing(fields) {
    const matches = ([name, value]) => this.latest?.data[name] === value;
    return this.#until(JSON.stringify(fields), () => Object.entries(fields).every(matches));
  }

  async ended() {
    await eventually('the stream to end', () => this.isOver);
    return this.problem;
  }

  async #until(what, isMet) {
    await eventually(what, () => this.isOver || isMet());
    if (isMet()) return [...this.events];
    const cause = JSON.stringify(this.problem ?? 'its connection closed');
    throw new Error(`the stream ended at ${this.latest?.seq}, before ${what}: ${cause}`);
  }
}
