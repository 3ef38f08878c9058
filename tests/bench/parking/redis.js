// Redis, with a Lua script for a booking and an fsync before each answer.

import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {connect} from 'node:net';
import {measure} from '../harness/cost.js';
import {startRedis} from '../harness/redis.js';
import * as scene from './scene.js';

const SCRIPT = readFileSync(new URL('booking.lua', import.meta.url), 'utf8');
const KM_PER_DEGREE = 111.23;
const RANDOM = '__rand_int__';
// redis-benchmark runs for a number of requests. These take about a second.
const BOOKINGS_PER_SECOND = 30_000;
const SEARCHES_PER_SECOND = 8000;
// It also repeats one command, so each box is a run of its own.
const BOXES = 20;

function searchOf({lon, lat, width, height}) {
  const sides = [width * Math.cos((lat * Math.PI) / 180), height].map((d) => d * KM_PER_DEGREE);
  return `GEOSEARCH map FROMLONLAT ${lon} ${lat} BYBOX ${sides.join(' ')} km WITHCOORD`.split(' ');
}

export async function start(bench, lots) {
  const {process: server, port, ask, load} = await startRedis(bench, scene.CLIENTS);
  const setUp = lots.map(
    ({id, lat, lon}) =>
      `HSET lot:${id} capacity ${scene.CAPACITY} held 0\r\nGEOADD map ${lon} ${lat} lot-${id}\r\n`,
  );
  ask(['--pipe'], setUp.join(''));
  const booking = ['EVALSHA', ask(['SCRIPT', 'LOAD', SCRIPT]), 0, lots.length, scene.USERS];

  return {
    async book(seconds) {
      const words = [...booking, RANDOM, RANDOM, RANDOM];
      const count = seconds * BOOKINGS_PER_SECOND;
      const result = await measure(server, () => load(words, count));
      const made = Number(ask(['GET', 'orders']));
      if (made < count) throw new Error(`${count} bookings made ${made} orders`);
      return result;
    },

    async search(boxes, seconds) {
      const searches = boxes.slice(0, BOXES).map(searchOf);
      scene.expectAboutFifty(searches.map((words) => ask(words).split('\n').length / 3));
      const socket = connect(Number(port), '127.0.0.1');
      async function book(n) {
        socket.write(`${[...booking, n * 7919, n, n].join(' ')}\r\n`);
        const [answer] = await once(socket, 'data');
        if (!`${answer}`.startsWith(':')) throw new Error(`A booking got ${answer}`);
      }
      async function searchAll() {
        const each = Math.ceil((seconds * SEARCHES_PER_SECOND) / BOXES);
        for (const words of searches) await load(words, each);
        return each * BOXES;
      }
      const result = await measure(server, () => scene.whileBooking(book, searchAll));
      socket.destroy();
      return result;
    },

    stop: () => server.stop(),
  };
}
