// What all contenders share: the lots, the rectangles, and the bookings behind a search.

import {setTimeout as sleep} from 'node:timers/promises';

export const USERS = 10_000;
export const CAPACITY = 1_000_000_000;
export const CLIENTS = 64;
export const LOTS_IN_A_BOX = 50;

const BACKGROUND_BOOKINGS_PER_SECOND = 200;
// About 380 km each way, around Moscow.
const REGION = {west: 34.6, south: 54, width: 6, height: 3.4};

/** Evenly spread and the same in every run. `salt` gives another sequence. */
function placeAt(number, salt = 0) {
  return {
    lon: Number((REGION.west + REGION.width * ((salt + number * 0.7548776662) % 1)).toFixed(6)),
    lat: Number((REGION.south + REGION.height * ((salt + number * 0.569840291) % 1)).toFixed(6)),
  };
}

export const makeLots = (count) => Array.from({length: count}, (_, id) => ({id, ...placeAt(id)}));

/** Rectangles, by their centres and their sides in degrees, that each hold about 50 of `lots`. */
export function makeBoxes(lots) {
  const side = Math.sqrt(LOTS_IN_A_BOX / lots.length);
  const [width, height] = [REGION.width * side, REGION.height * side];
  return Array.from({length: 10_000}, (_, at) => ({...placeAt(at * 7, 0.31), width, height}));
}

/** Runs `load` while `book(number)` is called at a steady rate. */
export async function whileBooking(book, load) {
  const start = performance.now();
  let running = true;
  const booking = (async () => {
    for (let number = 0; running; number++) {
      await book(number);
      const due = start + (number * 1000) / BACKGROUND_BOOKINGS_PER_SECOND;
      if (due > performance.now()) await sleep(due - performance.now());
    }
  })();
  const [result] = await Promise.all([load().finally(() => (running = false)), booking]);
  return result;
}

export function expectAboutFifty(counts) {
  const mean = counts.reduce((sum, count) => sum + count) / counts.length;
  if (Math.abs(mean - LOTS_IN_A_BOX) > 3) throw new Error(`A box held ${mean} lots on average`);
}
