// A contest as its organiser and its contestants see it.
import {admin, judge, save, stdinProblem, submit} from '../judge/support.js';
import {expectStatus} from '../support/expect.js';
import {anonymous, signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';

export const RIGHT = {language: 'python', code: 'print("ok")'};
export const WRONG = {language: 'python', code: 'print("no")'};

export const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

export class Cup {
  /** It has the hidden problems ID-a and ID-b, and by default started ten minutes ago. */
  static async make(server, id, fields = {}) {
    const cup = new Cup(server, id);
    const problem = stdinProblem([['', 'ok']], {title: 'Say ok', hidden: true, tags: [id]});
    await Promise.all(cup.problems.map((name) => save(server, name, problem)));
    await cup.save(fields);
    if (!fields.startsAt) await cup.revealed();
    return cup;
  }

  constructor(server, id) {
    this.server = server;
    this.id = id;
    this.path = `/competitions/${id}`;
    this.problems = [`${id}-a`, `${id}-b`];
    this.fields = {title: 'The cup', startsAt: inMinutes(-10), problems: this.problems};
  }

  get admin() {
    return admin(this.server);
  }

  async save(fields) {
    Object.assign(this.fields, fields);
    return expectStatus(await this.admin.put(this.path, this.fields), 200);
  }

  async revealed() {
    for (const id of this.problems) {
      const read = () => anonymous(this.server).get(`/problems/${id}`);
      await eventually(`${id} to be revealed`, async () => (await read()).status === 200);
    }
  }

  /** Moves the end to a moment from now. */
  endIn(milliseconds) {
    const length = Date.now() + milliseconds - Date.parse(this.fields.startsAt);
    return this.save({durationMinutes: length / 60_000});
  }

  /** Gives the user's client. */
  async enter(user) {
    const client = signedIn(this.server, user);
    expectStatus(await client.post(`${this.path}/register`), 200);
    return client;
  }

  submit(client, problem, solution = RIGHT) {
    return submit(client, this.problems[problem], {...solution, competitionId: this.id});
  }

  judge(client, problem, solution = RIGHT) {
    return judge(client, this.problems[problem], {...solution, competitionId: this.id});
  }

  /** Waits until the competition, as an admin sees it, passes `test`. Gives it. */
  until(what, test) {
    return eventually(what, async () => {
      const {status, body} = await this.admin.get(this.path);
      return status === 200 && !body.stale && test(body) && body;
    });
  }

  /** Waits until the board has these rows, each as "RANK USER SOLVED". Gives it, with cells. */
  shows(rows, client = anonymous(this.server)) {
    return eventually(`the board to be ${rows}`, async () => {
      const board = expectStatus(await client.get(`/leaderboard/${this.id}?cells=true`), 200);
      const lines = board.items.map(({rank, userId, solved}) => `${rank} ${userId} ${solved}`);
      return lines.join() === rows.join() && board;
    });
  }
}
