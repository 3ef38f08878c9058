// Redis, with the scores in a sorted set.

import {connect} from 'node:net';
import {measure} from '../harness/cost.js';
import {startRedis} from '../harness/redis.js';
import * as scene from './scene.js';

// redis-benchmark runs for a number of requests. So many take about a second.
const READS_PER_SECOND = 20_000;

const scoreOf = (number) => ((number * 7919) % 11) * 10_000 + ((number * 104_729) % 5400);
const pageOf = (page) => [
  'ZREVRANGE',
  'board',
  (page - 1) * scene.ROWS,
  page * scene.ROWS - 1,
  'WITHSCORES',
];

export async function measureRedis(bench, seconds) {
  const redis = await startRedis(bench, scene.CLIENTS);
  const add = (user, number) => `ZADD board ${scoreOf(number)} ${scene.userOf(user)}\r\n`;
  const rows = Array.from({length: scene.CONTESTANTS}, (_, user) => add(user, user));
  redis.ask(['--pipe'], rows.join(''));

  const socket = connect(Number(redis.port), '127.0.0.1').resume();
  let verdicts = 0;
  async function judge(count) {
    const one = () => add((++verdicts * 31) % scene.CONTESTANTS, verdicts);
    socket.write(Array.from({length: count}, one).join(''));
  }
  /** Each operation is one of each of `commands`. */
  const cost = (...commands) =>
    measure(redis.process, () =>
      scene.whileJudging(judge, async () => {
        const count = seconds * READS_PER_SECOND;
        for (const words of commands) await redis.load(words, count, scene.CONTESTANTS);
        return count;
      }),
    );
  const top = await cost(pageOf(1));
  const deep = await cost(pageOf(scene.DEEP_PAGE));
  const around = await cost(['ZREVRANK', 'board', 'user-__rand_int__'], pageOf(scene.DEEP_PAGE));
  socket.destroy();
  await redis.process.stop();
  return {top, deep, any: deep, around};
}
