// Load on parking, the pastebin and a contest that goes on through faults, and the check of what it
// was told. Every write has a key and is sent again until it is answered, so each must count once.

import assert from 'node:assert/strict';
import {randomUUID} from 'node:crypto';
import {setTimeout as sleep} from 'node:timers/promises';
import {Cup, RIGHT, WRONG} from '../../e2e/contests/support.js';
import {range} from '../../e2e/support/comments.js';
import {expectStatus} from '../../e2e/support/expect.js';
import {signedIn} from '../../e2e/support/http.js';
import {allPages, newLot} from '../../e2e/support/parking.js';
import {connectAs} from '../../e2e/support/socket.js';
import {eventually} from '../../e2e/support/wait.js';

const USERS = 6;
const LOTS = 3;
const CAPACITY = 8;
const RETRY_MS = 100;
const PATIENCE_MS = 60_000;
const PAUSES_MS = {park: 200, paste: 200, submit: 6000};

const sorted = (values) => [...values].sort();

/** One round of it, with lots, users and a contest of its own. */
export class Customers {
  bookings = [];
  pastes = [];
  submissions = [];
  #isRunning = true;
  #count = 0;
  #loops;
  #deletions = [];

  static async start(cluster, random, round) {
    const customers = Object.assign(new Customers(), {cluster, random});
    customers.users = range(1, USERS).map((number) => `user-${round}-${number}`);
    customers.cup = await Cup.make(cluster, `cup-${round}`);
    for (const user of customers.users) await customers.cup.enter(user);
    const lot = (number) => newLot(cluster, {id: `lot-${round}-${number}`, capacity: CAPACITY});
    customers.lots = await Promise.all(range(1, LOTS).map(lot));
    customers.#begin();
    return customers;
  }

  #begin() {
    const loop = async (user, [step, pause]) => {
      for (; this.#isRunning; await sleep(pause)) await this[step](user, ++this.#count);
    };
    const loopsOf = (user) => Object.entries(PAUSES_MS).map((step) => loop(user, step));
    this.#loops = Promise.all(this.users.flatMap(loopsOf));
    this.#loops.catch(() => {}); // Until `stop` reports it.
  }

  async stop() {
    this.#isRunning = false;
    await this.#loops;
    for (const reply of await Promise.all(this.#deletions)) expectStatus(reply, 204);
  }

  async #insist(user, method, path, options) {
    const key = randomUUID();
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(RETRY_MS)) {
      const client = signedIn(this.random.pick(this.cluster.nodes), user);
      const reply = await client.send(method, path, {...options, key}).catch(() => undefined);
      if (reply && reply.status !== 503 && reply.status !== 504) return reply;
    }
    throw new Error(`gave up on ${method} ${path}`);
  }

  // Most holds are cancelled, and the rest expire. The lots are often full.
  async park(user, count) {
    const path = `${this.random.pick(this.lots).path}/bookings`;
    const reply = await this.#insist(user, 'POST', path, {body: {plate: `P${count}`}});
    const booking = {user, plate: `P${count}`, status: 'refused'};
    this.bookings.push(booking);
    if (reply.body.code === 'lot_full') return;
    const {id} = expectStatus(reply, 201);
    booking.status = 'expired';
    if (this.random.below(4) === 0) return;
    const {status, body} = await this.#insist(user, 'DELETE', `/bookings/${id}`);
    if (status === 200) booking.status = 'cancelled';
    else assert.equal(body.code, 'booking_expired');
  }

  async paste(user, count) {
    const text = `${count} `.repeat(200);
    const made = await this.#insist(user, 'POST', '/api/v1/paste', {body: {paste_contents: text}});
    const {shortlink, delete_token} = expectStatus(made, 201);
    const isDeleted = this.random.below(2) === 0;
    this.pastes.push({shortlink, text: isDeleted ? undefined : text});
    if (!isDeleted) return;
    const headers = {'x-delete-token': delete_token};
    const path = `/api/v1/paste?shortlink=${shortlink}`;
    // The user does not wait, as a deletion takes half a second.
    this.#deletions.push(this.#insist(user, 'DELETE', path, {headers}));
  }

  async submit(user) {
    const [problem, isRight] = [this.random.pick(this.cup.problems), this.random.below(4) === 0];
    const body = {...(isRight ? RIGHT : WRONG), competitionId: this.cup.id};
    const reply = await this.#insist(user, 'POST', `/problems/${problem}/submit`, {body});
    this.submissions.push({user, problem, isRight, ...expectStatus(reply, 202)});
  }

  /** Once it has stopped, and the cluster has settled. */
  async check() {
    const admin = await connectAs(this.cluster.nodes[0], 'admin', 'admin');
    await Promise.all([this.#checkParking(), this.#checkPastes(admin), this.#checkContest(admin)]);
    admin.ws.terminate();
  }

  async #checkParking() {
    for (const lot of this.lots) {
      await eventually('the holds to expire', async () => (await lot.counts()).held === 0);
      const oversold = (await lot.log()).find(({held}) => held > CAPACITY);
      assert.equal(oversold, undefined);
    }
    for (const user of this.users) {
      const told = this.bookings.filter((booking) => booking.user === user);
      const expected = sorted(told.map(({plate, status}) => `${plate} ${status}`));
      await eventually(`the history of ${user}`, async () => {
        const kept = await allPages(signedIn(this.cluster, user), '/bookings?pageSize=100');
        return `${sorted(kept.map(({plate, status}) => `${plate} ${status}`))}` === `${expected}`;
      });
    }
  }

  async #checkPastes(admin) {
    const check = async ({shortlink, text}) => {
      const {status, body} = await admin.get(`/raw/${shortlink}`);
      assert.equal(status === 404 ? undefined : body, text, `the paste ${shortlink}`);
    };
    await Promise.all(this.pastes.map(check));
  }

  async #checkContest(admin) {
    await this.cup.until('all verdicts', ({progress}) => progress.unjudged === 0);
    for (const user of this.users) {
      const sent = this.submissions.filter((submission) => submission.user === user);
      const expected = sorted(sent.map((one) => `${one.id} ${one.isRight}`));
      const solved = new Set(sent.filter(({isRight}) => isRight).map(({problem}) => problem)).size;
      await eventually(`the submissions and the score of ${user}`, async () => {
        const kept = await allPages(signedIn(this.cluster, user), '/submissions?');
        const {items} = expectStatus(await admin.get(`/leaderboard/${this.cup.id}`), 200);
        return (
          `${sorted(kept.map((one) => `${one.id} ${one.verdict === 'accepted'}`))}` ===
            `${expected}` && items.find(({userId}) => userId === user).solved === solved
        );
      });
    }
  }
}
