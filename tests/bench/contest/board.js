// Odeon's board, on a server that is fed its verdicts in process (see feeder.cpp).

import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {generate, measure, numberIn} from '../harness/cost.js';
import {figure} from '../harness/markdown.js';
import {odeonSecret, startOdeon} from '../harness/odeon.js';
import * as scene from './scene.js';

const BOARD = '/leaderboard/bench';
const PAGES = scene.CONTESTANTS / scene.ROWS;
const FED_AT_ONCE = 100_000;
/** These come while the board is being read. */
const HELD_BACK = 50_000;
const SIGHTINGS = 10;

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const list = (length, make) => Array.from({length}, (_, at) => make(at));

async function send(server, method, path, token) {
  const headers = token ? {authorization: `Bearer ${token}`} : {};
  const response = await fetch(`http://${server.address}${path}`, {method, headers});
  const text = await response.text();
  assert.ok(response.ok, `${path}: ${text.slice(0, 500)}`);
  return text;
}

const ADMIN = scene.tokenOf('admin', ['admin']);
const ask = async (server, path, token) => JSON.parse(await send(server, 'GET', path, token));
const unjudged = async (server) =>
  (await ask(server, '/competitions/bench', ADMIN)).progress.unjudged;

export class Board {
  #judged;

  static async start(bench, data) {
    const settings = [
      'services=judge',
      `bench.contestants=${scene.CONTESTANTS}`,
      `bench.verdicts=${scene.VERDICTS}`,
    ];
    return new Board(bench, data, await startOdeon(bench, data, settings, 'odeon-contest-feeder'));
  }

  constructor(bench, data, server) {
    Object.assign(this, {bench, data, server});
  }

  async #feed(what, first, end) {
    for (let at = first; at < end; at += FED_AT_ONCE) {
      await send(this.server, 'POST', `/feed/${what}/${at}/${Math.min(end, at + FED_AT_ONCE)}`);
    }
  }

  /** Feeds what the contest still lacks, and says how fast that went. */
  async fill() {
    if ((await ask(this.server, '/competitions')).total === 0) await this.#feed('contest', 0, 1);
    const {contestants, progress} = await ask(this.server, '/competitions/bench', ADMIN);
    const stages = [
      ['contestants', contestants, scene.CONTESTANTS],
      ['submissions', progress.submissions, scene.VERDICTS],
      [
        'verdicts',
        Math.min(progress.submissions, scene.VERDICTS) - progress.unjudged,
        scene.VERDICTS - HELD_BACK,
      ],
    ];
    for (const [what, first, end] of stages.filter(([, first, end]) => first < end)) {
      const start = performance.now();
      await this.#feed(what, first, end);
      const rate = ((end - first) * 1000) / (performance.now() - start);
      console.error(`Fed ${figure(end - first)} ${what}, ${figure(rate)} a second`);
    }
    this.#judged = scene.VERDICTS - (await unjudged(this.server));
  }

  #whileJudging(load) {
    const judge = (count) => {
      assert.ok(this.#judged + count <= scene.VERDICTS, 'The verdicts have run out');
      return this.#feed('verdicts', this.#judged, (this.#judged += count));
    };
    return scene.whileJudging(judge, load);
  }

  async #cost(paths, seconds) {
    assert.equal((await ask(this.server, paths.at(-1))).items.length, scene.ROWS);
    const file = join(this.bench.scratch, 'paths');
    writeFileSync(file, paths.join('\n'));
    const load = async () => {
      const output = await generate(this.bench, [
        ...['wrk', '-t1', `-c${scene.CLIENTS}`, `-d${seconds}s`, '--timeout', '10s'],
        ...['-s', beside('wrk.lua'), `http://${this.server.address}`, '--', file],
      ]);
      assert.equal(numberIn(output, /^done \d+ (\d+)/m), 0, output);
      return numberIn(output, /^done (\d+)/m);
    };
    return measure(this.server.process, () => this.#whileJudging(load));
  }

  async reads(seconds) {
    const arounds = list(scene.CONTESTANTS, (user) => `${BOARD}?around=${scene.userOf(user)}`);
    return {
      top: await this.#cost([BOARD], seconds),
      deep: await this.#cost([`${BOARD}?page=${scene.DEEP_PAGE}`], seconds),
      any: await this.#cost(
        list(PAGES, (at) => `${BOARD}?page=${at + 1}`),
        seconds,
      ),
      around: await this.#cost(arounds, seconds),
    };
  }

  /** Everyone polls, with their own token. `path` may have USER in it. */
  async polls(path, seconds) {
    const command = [
      process.execPath,
      beside('polls.js'),
      this.server.address,
      BOARD + path,
      `${seconds}`,
    ];
    const load = () => generate(this.bench, command, {ODEON_AUTH_SECRET: odeonSecret});
    const output = await this.#whileJudging(load);
    assert.match(output, /^\{/, output);
    return JSON.parse(output);
  }

  /** The longest that a winning verdict took to be in the top 100, which is read all the time. */
  async slowestSighting() {
    const {total} = await ask(this.server, BOARD);
    const times = [];
    for (const winner of list(SIGHTINGS, (at) => total - scene.CONTESTANTS + at)) {
      const hasWon = ({userId, solved}) =>
        solved === 10 && userId === scene.userOf(scene.CONTESTANTS + winner);
      const start = performance.now();
      const fed = this.#feed('winners', winner, winner + 1);
      while (!(await ask(this.server, BOARD)).items.some(hasWon)) await sleep(5);
      times.push(performance.now() - start);
      await fed;
    }
    return Math.max(...times);
  }

  /** Gives the last verdicts, kills the server, and starts `odeon` itself on its data. */
  async restart() {
    await this.#feed('verdicts', this.#judged, scene.VERDICTS);
    assert.equal(await unjudged(this.server), 0);
    const before = await ask(this.server, BOARD, ADMIN);
    await this.server.process.stop();

    const start = performance.now();
    this.server = await startOdeon(this.bench, this.data, ['services=judge']);
    assert.deepEqual(await ask(this.server, BOARD, ADMIN), before);
    const activeMs = performance.now() - start;
    for (let page = 1; page <= PAGES; page++) await ask(this.server, `${BOARD}?page=${page}`);
    const bytes = this.server.process.residentBytes();

    const exportMs = {};
    for (const file of ['standings.csv', 'scoreboard']) {
      const begun = performance.now();
      await send(this.server, 'GET', `/competitions/bench/${file}`, ADMIN);
      exportMs[file] = performance.now() - begun;
    }
    return {activeMs, bytes, exportMs};
  }

  stop() {
    return this.server.process.stop();
  }
}
