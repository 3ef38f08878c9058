// Odeon, over HTTP with a token on each booking.

import {mkdtempSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';
import {sign} from '../../e2e/support/tokens.js';
import {generate, measure, numberIn} from '../harness/cost.js';
import {odeonSecret, startOdeon} from '../harness/odeon.js';
import * as scene from './scene.js';

const SCRIPT = fileURLToPath(new URL('wrk.lua', import.meta.url));
const LOTS_PER_REQUEST = 200;

const tokenOf = (sub, ...roles) =>
  sign({sub, roles, exp: Math.ceil(Date.now() / 1000) + 3600}, {secret: odeonSecret});

const bboxOf = ({lon, lat, width, height}) =>
  [lon - width / 2, lat - height / 2, lon + width / 2, lat + height / 2]
    .map((degrees) => degrees.toFixed(6))
    .join(',');

export async function start(bench, lots) {
  const folder = mkdtempSync(join(bench.scratch, 'odeon-'));
  // The limit is still checked on each booking, but one lot takes many from each user.
  const settings = ['services=parking', 'parking.bookings_per_user=1000000'];
  const server = await startOdeon(bench, join(folder, 'data'), settings);
  const admin = tokenOf('admin', 'admin');

  async function ask(path, body) {
    const response = await fetch(`http://${server.address}${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {authorization: `Bearer ${admin}`},
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  let runs = 0;
  async function load(lines, seconds) {
    const file = join(folder, 'requests');
    writeFileSync(file, lines.join('\n'));
    const output = await generate(bench, [
      ...['wrk', '-t1', `-c${scene.CLIENTS}`, `-d${seconds}s`, '--timeout', '10s', '-s', SCRIPT],
      ...[`http://${server.address}`, '--', file, `${++runs * 1e8}`],
    ]);
    if (numberIn(output, /^done \d+ (\d+)/m) > 0) throw new Error(output);
    return numberIn(output, /^done (\d+)/m);
  }

  /** By the map, so that its copy is checked too. */
  async function heldSpaces() {
    let held = 0;
    for (let south = 54; south < 58; south++) {
      const {items} = await ask(`/lots?bbox=-180,${south},180,${south + 0.9999999}&limit=5000`);
      for (const lot of items) held += lot.held;
    }
    return held;
  }

  const waiting = lots.map(({id, lat, lon}) => {
    return {id: `lot-${id}`, name: `Car park ${id}`, lat, lon, capacity: scene.CAPACITY};
  });
  async function setUpLots() {
    while (waiting.length > 0) await ask('/lots', {items: waiting.splice(-LOTS_PER_REQUEST)});
  }
  await Promise.all(Array.from({length: scene.CLIENTS}, setUpLots));

  return {
    async book(seconds) {
      const lines = Array.from({length: scene.USERS}, (_, at) => {
        return `POST /lots/lot-${at % lots.length}/bookings ${tokenOf(`user-${at}`)}`;
      });
      let booked = await load(lines, 2);
      const result = await measure(server.process, async () => {
        const answered = await load(lines, seconds);
        booked += answered;
        return answered;
      });
      // Each run of wrk leaves its last requests unanswered.
      const extra = (await heldSpaces()) - booked;
      if (extra < 0 || extra > 2 * scene.CLIENTS) throw new Error(`${extra} spaces are astray`);
      return result;
    },

    async search(boxes, seconds) {
      const paths = boxes.map((box) => `/lots?bbox=${bboxOf(box)}`);
      const lines = paths.map((path) => `GET ${path}`);
      await load(lines, 1);
      const samples = await Promise.all(paths.slice(0, 100).map((path) => ask(path)));
      scene.expectAboutFifty(samples.map(({items}) => items.length));
      const book = (n) => ask(`/lots/lot-${(n * 7919) % lots.length}/bookings`, {plate: `B${n}`});
      return measure(server.process, () => scene.whileBooking(book, () => load(lines, seconds)));
    },

    stop: () => server.process.stop(),
  };
}
