import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {newLot, PARKING} from '../support/parking.js';

describe('barriers', () => {
  const server = suiteServer({
    set: {...PARKING, 'parking.camera.plate': '/results/0/plate,/plate'},
  });

  async function newCamera(lot, name, type) {
    const {key} = expectStatus(await lot.admin.put(`${lot.path}/cameras/${name}`, {type}), 200);
    return (body) => anonymous(server).post(`/cameras/${key}`, body);
  }

  it('ask before a car enters, and report it whatever the answer was', async () => {
    const lot = await newLot(server, {capacity: 1});
    const ask = async (plate) => (await lot.gate.post(`${lot.path}/entry-requests`, {plate})).body;
    assert.deepEqual(await ask('A1'), {open: true, reason: 'space_free'});
    assert.deepEqual(await ask('B2'), {open: false, reason: 'lot_full'});
    await lot.report('car_in', 'B2', {id: 'twice'});
    await lot.report('car_in', 'C3', {id: 'twice'});
    for (const unread of [undefined, '', 'UNKNOWN', 'UNKNOWN', 'A1?3'])
      await lot.report('car_in', unread);
    assert.deepEqual(await lot.counts(), {held: 1, occupied: 6, free: 0});
  });

  it('need the role for their own lot, and a whole event', async () => {
    const lot = await newLot(server);
    const post = (client, body) => client.post(`${lot.path}/events`, body);
    const event = {id: 'e', type: 'car_in'};
    expectProblem(await post(signedIn(server, 'other', 'gate:other'), event), 403, 'forbidden');
    for (const [field, value] of Object.entries({id: '', type: 'in', at: 'noon'})) {
      const reply = await post(lot.gate, {...event, [field]: value});
      expectProblem(reply, 400, 'invalid_request', new RegExp(`^${field} `));
    }
    const correction = {occupied: 1, reason: 'counted'};
    expectProblem(await lot.gate.post(`${lot.path}/corrections`, correction), 403, 'forbidden');
  });

  it('take a camera’s own JSON, and derive an id that a resend shares', async () => {
    const lot = await newLot(server);
    const entrance = await newCamera(lot, 'north', 'car_in');
    const exit = await newCamera(lot, 'south', 'car_out');
    await lot.book(signedIn(server, 'driver'), 'A123BC77');
    const sighting = {results: [{plate: 'а123вс77'}], time: '2030-01-31 18:00:00'};
    const unread = {plate: null, timestamp: 1896112860, picture: 'x'.repeat(200_000)};
    for (const body of [sighting, sighting, unread, unread, {plate: ''}, {plate: ''}]) {
      expectStatus(await entrance(body), 200);
    }
    assert.deepEqual(await lot.counts(), {held: 0, occupied: 3, free: 2});
    for (const camera of [exit, entrance, exit]) await camera({plate: 'A123BC77'});
    assert.deepEqual(
      (await lot.log()).slice(4).map(({by, detail, cameraAt}) => [by, detail, cameraAt]),
      [
        ['camera north', 'booked', '2030-01-31T18:00:00.000Z'],
        ['camera north', 'unreadable', '2030-01-31T18:01:00.000Z'],
        ['camera north', 'unreadable', undefined],
        ['camera south', 'left', undefined],
        ['camera north', 'no_booking', undefined],
        ['camera south', 'left', undefined],
      ],
    );
    expectProblem(await entrance({heartbeat: 1}), 400, 'invalid_request', /parking.camera.plate/);
  });

  it('refuse a camera’s key once it is replaced or removed', async () => {
    const lot = await newLot(server);
    const first = await newCamera(lot, 'north', 'car_in');
    const second = await newCamera(lot, 'north', 'car_in');
    const listed = expectStatus(await lot.admin.get(`${lot.path}/cameras`), 200);
    assert.deepEqual(listed.items, [{name: 'north', type: 'car_in'}]);
    expectProblem(await first({plate: 'A1'}), 403, 'forbidden');
    expectStatus(await second({plate: 'A1'}), 200);
    expectStatus(await lot.admin.delete(`${lot.path}/cameras/north`), 204);
    expectProblem(await second({plate: 'A2'}), 403, 'forbidden');
    expectProblem(await anonymous(server).post('/cameras/guess', {plate: 'A2'}), 403, 'forbidden');
  });

  it('leave a log that exports as CSV, in which text stays text', async () => {
    const lot = await newLot(server);
    const auditor = signedIn(server, '=SUM(A1)', 'admin');
    const correction = {occupied: 2, reason: 'two "vans",\nunread'};
    expectStatus(await auditor.post(`${lot.path}/corrections`, correction), 200);
    await lot.report('car_out');
    const {at} = (await lot.log())[1];

    const file = await lot.gate.get(`${lot.path}/events.csv?from=2&to=2`);
    assert.match(file.headers['content-disposition'], /^attachment; filename="lot-\d+-events.csv"/);
    assert.deepEqual(file.text.trim().split('\r\n'), [
      'seq,at,type,detail,plate,bookingId,by,eventId,cameraAt,capacity,held,occupied',
      `2,${at},corrected,"was 0: two ""vans"",\nunread",,,'=SUM(A1),,,5,0,2`,
    ]);
    assert.equal((await lot.gate.get(`${lot.path}/events.csv`)).text.split('\r\n').length, 5);
  });
});
