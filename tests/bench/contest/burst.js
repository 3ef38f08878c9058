// Real submissions to a real contest, all at once, judged in sandboxes on both cores.

import assert from 'node:assert/strict';
import {setTimeout as sleep} from 'node:timers/promises';
import {connect} from '../../e2e/support/socket.js';
import {startOdeon} from '../harness/odeon.js';
import {problem, solutions} from '../judge/workload.js';
import {tokenOf, userOf} from './scene.js';
import {JudgeClient} from '../judge/measurements.js';

const SENDERS = 200;

export class Burst {
  static async start(bench, data) {
    const bothCores = {...bench, serverCore: `${bench.serverCore},${bench.loadCore}`};
    return new Burst(await startOdeon(bothCores, data, ['services=judge', 'judge.workers=2']));
  }

  constructor(server) {
    this.server = server;
    this.admin = new JudgeClient(server, tokenOf('admin', ['admin']));
  }

  /** Each of `count` users sends a request, over one of SENDERS sockets. */
  async #fromEach(count, status, request) {
    const tokens = Array.from({length: count}, (_, user) => tokenOf(userOf(user)));
    const url = `http://${this.server.address}`;
    const sockets = await Promise.all(Array.from({length: SENDERS}, () => connect({url})));
    const start = performance.now();
    const replies = await Promise.all(
      tokens.map(async (auth, user) => {
        const socket = sockets[user % SENDERS];
        return (await Promise.all([socket.ask({auth}), socket.ask(request(user))]))[1];
      }),
    );
    const seconds = (performance.now() - start) / 1000;
    for (const socket of sockets) socket.ws.close();
    for (const reply of replies) assert.equal(reply.status, status, JSON.stringify(reply));
    return seconds;
  }

  /** Gives the seconds until the last was in the queue. */
  async submit(count) {
    await this.admin.send('PUT', '/problems/bench', problem);
    await this.admin.solve('python');
    await this.admin.send('PUT', '/competitions/burst', {
      title: 'Burst',
      startsAt: new Date(),
      problems: ['bench'],
    });
    await this.#fromEach(count, 200, () => ({
      method: 'POST',
      path: '/competitions/burst/register',
    }));
    return this.#fromEach(count, 202, (user) => ({
      method: 'POST',
      path: '/problems/bench/submit',
      body: {language: 'python', code: solutions.python(user), competitionId: 'burst'},
    }));
  }

  async unjudged() {
    return (await this.admin.send('GET', '/competitions/burst')).progress.unjudged;
  }

  /** Gives the seconds that it took from now, and checks that even the last row has its solve. */
  async drain(count) {
    const start = performance.now();
    while ((await this.unjudged()) > 0) await sleep(250);
    const seconds = (performance.now() - start) / 1000;
    const {items, total} = await this.admin.send('GET', `/leaderboard/burst?limit=1&page=${count}`);
    assert.deepEqual([total, items[0].solved], [count, 1]);
    return seconds;
  }

  stop() {
    return this.server.process.stop();
  }
}
