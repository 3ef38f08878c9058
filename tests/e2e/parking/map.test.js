import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {newLot, PARKING} from '../support/parking.js';
import {seededRandom} from '../support/random.js';
import {connectAs} from '../support/socket.js';
import {eventually} from '../support/wait.js';

const ROUNDS = process.env.ODEON_LONG ? 5000 : 250;
const WORLD = '/lots?bbox=-180,-90,180,90&limit=5000';
// A city, the 180th meridian, the poles, and an edge and a corner of S2's cube.
const CENTRES = [
  [55.75, 37.62],
  [65, 180],
  [90, 0],
  [-90, 0],
  [0, 45],
  [35.264, 135],
];

const round = (degrees) => Number(degrees.toFixed(7));
const wrap = (lon) => round(Math.abs(lon) <= 180 ? lon : lon - 360 * Math.round(lon / 360));
const clamp = (lat) => round(Math.max(-90, Math.min(90, lat)));

function metersBetween(a, b) {
  const radians = Math.PI / 180;
  const half = (from, to) => Math.sin(((to - from) * radians) / 2) ** 2;
  const cosines = Math.cos(a.lat * radians) * Math.cos(b.lat * radians);
  const chord = half(a.lat, b.lat) + cosines * half(a.lon, b.lon);
  return 2 * 6_371_008.8 * Math.asin(Math.min(1, Math.sqrt(chord)));
}

function isInside({lat, lon}, [west, south, east, north]) {
  const spanned = west <= east ? lon >= west && lon <= east : lon >= west || lon <= east;
  return spanned && lat >= south && lat <= north;
}

/** Places and sizes at every scale, on a grid, so that lots often lie right on an edge. */
function geography(random) {
  const size = () => random.between(0, 20) * random.pick([0.001, 0.02, 0.25, 9]);
  function place() {
    const [lat, lon] = random.pick(CENTRES);
    const step = random.pick([0.001, 0.02, 0.25, 9]);
    return {
      lat: clamp(lat + step * random.between(-10, 10)),
      lon: wrap(lon + step * random.between(-20, 20)),
    };
  }
  function box() {
    const {lat, lon} = place();
    return [wrap(lon - size()), clamp(lat - size()), wrap(lon + size()), clamp(lat + size())];
  }
  return {place, box};
}

const describeLots = (lots) =>
  lots.map(({id, lat, lon, free}) => [id, lat, lon, free].join()).sort();

describe('the map', () => {
  it('agrees with brute force, after lots have moved and after a crash', async (t) => {
    const random = seededRandom(t);
    const {place, box} = geography(random);
    const server = await testServer(t, {set: PARKING});
    let client = await connectAs(server, 'admin', 'admin');
    const find = async (path) => expectStatus(await client.get(path), 200);
    const known = new Map();
    const placeOne = async () => {
      const plan = {name: 'Lot', ...place(), capacity: random.below(10)};
      const id = `lot-${random.below(700)}`;
      known.set(id, {id, ...plan, free: plan.capacity});
      expectStatus(await client.put(`/lots/${id}`, plan), 200);
    };
    await Promise.all(Array.from({length: 700}, placeOne));
    await server.kill();
    await server.restart();
    client = await connectAs(server, 'admin', 'admin');
    // These find their cells stored, and not yet loaded by a search.
    await Promise.all(Array.from({length: 300}, placeOne));
    const lots = [...known.values()];
    await eventually('the map to settle', async () => {
      const [{items}, {total}] = [await find(WORLD), await find(WORLD.replace('5000', '1'))];
      return total === lots.length && `${describeLots(items)}` === `${describeLots(lots)}`;
    });

    for (let done = 0; done < ROUNDS; done++) {
      const limit = random.pick([1, 7, 50, 1000]);
      const edges = box();
      const inBox = `/lots?bbox=${edges}&limit=${limit}`;
      const inside = describeLots(lots.filter((lot) => isInside(lot, edges)));
      const {items, total} = await find(inBox);
      const rightOnes = new Set(describeLots(items).filter((lot) => inside.includes(lot)));
      const wanted = Math.min(limit, inside.length);
      assert.deepEqual(
        [total, items.length, rightOnes.size],
        [inside.length, wanted, wanted],
        inBox,
      );

      const [from, minFree] = [place(), random.pick([0, 0, 5, 9, 10])];
      const near = `/lots?lat=${from.lat}&lon=${from.lon}&limit=${limit}&minFree=${minFree}`;
      const distances = lots
        .filter(({free}) => free >= minFree)
        .map((lot) => metersBetween(from, lot))
        .sort((a, b) => a - b);
      const nearest = (await find(near)).items;
      assert.equal(
        new Set(nearest.map(({id}) => id)).size,
        Math.min(limit, distances.length),
        near,
      );
      for (const [rank, lot] of nearest.entries()) {
        assert.ok(lot.free >= minFree, near);
        assert.ok(Math.abs(lot.distanceMeters - distances[rank]) < 0.5, near);
        assert.ok(Math.abs(lot.distanceMeters - metersBetween(from, lot)) < 0.5, near);
      }
    }
  });

  it('follows a lot’s counts, and names what is wrong with a query', async (t) => {
    const server = await testServer(t, {set: PARKING});
    const lot = await newLot(server);
    const get = (query) => anonymous(server).get(`/lots?${query}`);
    const shown = async () => (await get('bbox=37.6,55.7,37.7,55.8')).body.items[0];
    await eventually('the lot', shown);
    await lot.book(signedIn(server, 'driver'), 'A1');
    await eventually('its count', async () => (await shown()).held === 1);
    assert.deepEqual(await shown(), (await lot.admin.get(lot.path)).body);

    for (const [query, cause] of [
      ['', /bbox, or lat and lon/],
      ['bbox=1,2,3', /four numbers/],
      ['bbox=1,2,3,4,5', /four numbers/],
      ['bbox=1,nan,3,4', /latitudes/],
      ['bbox=1,4,3,2', /minLat/],
      ['bbox=1,2,3,4&limit=5001', /limit/],
      ['lat=91&lon=0', /^lat/],
      ['lat=1', /^lon/],
    ]) {
      expectProblem(await get(query), 400, 'invalid_request', cause);
    }
  });
});
