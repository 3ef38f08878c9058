// Many submissions at once, half of them wrong, and the check that each was judged exactly once.
import assert from 'node:assert/strict';
import {signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';
import {admin, checked, functionProblem, save, submit} from './support.js';

const USERS = 10;

export class Burst {
  static async submit(server, count) {
    await save(server, 'zero', functionProblem('answer() int', [[[], 0]]));
    const post = (number) => {
      const code = `class Solution:\n  def answer(self): return ${number} % 2`;
      return submit(signedIn(server, `user ${number % USERS}`), 'zero', {language: 'python', code});
    };
    return new Burst(server, await Promise.all(Array.from({length: count}, (_, at) => post(at))));
  }

  constructor(server, ids) {
    this.server = server;
    this.ids = ids;
  }

  async left() {
    const {body} = await admin(this.server).send('GET', '/judge/queue');
    return body.waiting + body.running;
  }

  /** Waits until the queue is no longer than this. */
  async untilLeft(most) {
    for (let left = Infinity; !(left <= most);) {
      const before = left;
      await eventually('the queue to shrink', async () => (left = await this.left()) < before);
    }
  }

  async expectOneVerdictEach() {
    await this.untilLeft(0);
    const expected = this.ids.map((id, at) => `${id} ${at % 2 ? 'wrong_answer' : 'accepted'}`);
    const line = ({id, verdict}) => `${id} ${verdict}`;
    const checks = [];
    for (const id of this.ids) checks.push(line(await checked(admin(this.server), id)));
    assert.deepEqual(checks, expected);

    const histories = await eventually('the histories', async () => {
      const items = [];
      for (let user = 0; user < USERS; user++) {
        const client = signedIn(this.server, `user ${user}`);
        items.push(...(await client.send('GET', '/submissions?pageSize=1000')).body.items);
      }
      return items.every(({status}) => status === 'done') && items;
    });
    assert.deepEqual(histories.map(line).sort(), expected.sort());
  }
}
