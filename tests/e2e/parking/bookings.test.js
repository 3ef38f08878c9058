import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {expectProblem, expectStatus, expectTime} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {allPages, newLot, PARKING} from '../support/parking.js';
import {connect, connectAs} from '../support/socket.js';
import {eventually} from '../support/wait.js';

describe('bookings', () => {
  const server = suiteServer({set: PARKING});

  it('go from created to completed, each step with its time', async () => {
    const since = Date.now();
    const lot = await newLot(server);
    const driver = signedIn(server, 'Мария / 1');
    const socket = await connectAs(server, 'Мария / 1');
    const notifications = await socket.subscribe('notifications/Мария / 1');
    const counts = await socket.subscribe(`lots/${lot.id}`);

    const {id, status, plate, lotId, expiresAt} = await lot.book(driver, 'а 123 вс 77');
    assert.deepEqual([status, plate, lotId], ['created', 'A123BC77', lot.id]);
    expectTime(expiresAt, {since, seconds: 900});
    await counts.showing({held: 1, free: 4});
    const bank = signedIn(server, 'bank', 'payments');
    const paid = expectStatus(await bank.post(`/bookings/${id}/payment`, {reference: 'r1'}), 200);
    assert.deepEqual([paid.status, paid.plate], ['paid', undefined]);
    await lot.report('car_in', 'a123bc-77');
    await counts.showing({held: 0, occupied: 1});
    await lot.report('car_out', 'А123ВС77');

    const done = expectStatus(await driver.get(`/bookings/${id}`), 200);
    assert.equal(done.status, 'completed');
    for (const step of ['createdAt', 'paidAt', 'arrivedAt', 'leftAt'])
      expectTime(done[step], {since});
    const told = await notifications.take(3);
    assert.deepEqual(
      told.map(({seq, type}) => `${seq} ${type}`),
      ['1 booking_paid', '2 booking_arrived', '3 booking_completed'],
    );
    assert.deepEqual((await driver.get('/bookings')).body, {items: [done], nextCursor: null});
    assert.deepEqual((await allPages(driver, '/notifications?pageSize=2'))[0].data, done);
  });

  it('give exactly 10 spaces to 1,000 clients that race for them', async () => {
    const lot = await newLot(server, {capacity: 10});
    const urls = server.urls ?? [server.url];
    const replies = await Promise.all(
      Array.from({length: 1000}, (_, at) =>
        signedIn({...server, url: urls[at % urls.length]}, `racer-${at}`).post(
          `${lot.path}/bookings`,
          {plate: `R${at}`},
        ),
      ),
    );
    const refused = replies.filter(({status}) => status !== 201);
    assert.equal(refused.length, 990);
    for (const reply of refused) assert.equal(expectProblem(reply, 409, 'lot_full').free, 0);
    assert.deepEqual(await lot.counts(), {held: 10, occupied: 0, free: 0});
  });

  it('take one space however often a key is sent, and give it back once', async () => {
    const lot = await newLot(server);
    const driver = signedIn(server, 'retrier');
    const send = () => driver.post(`${lot.path}/bookings`, {plate: 'K1'}, {key: 'once'});
    const booking = expectStatus(await send(), 201);
    assert.deepEqual(expectStatus(await send(), 201), booking);
    expectProblem(await driver.post(`${lot.path}/bookings`, {plate: 'к 1'}), 409, 'plate_busy');

    const cancelled = expectStatus(await driver.delete(`/bookings/${booking.id}`), 200);
    assert.deepEqual(expectStatus(await driver.delete(`/bookings/${booking.id}`), 200), cancelled);
    assert.deepEqual(await lot.counts(), {held: 0, occupied: 0, free: 5});
    await eventually('the history', async () => {
      const history = await allPages(driver, '/bookings?pageSize=1');
      return history.map(({status}) => status).join() === 'refused,cancelled';
    });
  });

  it('show a plate only to its owner, gates and admins', async () => {
    const lot = await newLot(server);
    const {id} = await lot.book(signedIn(server, 'owner'), 'SECRET1');
    const stranger = signedIn(server, 'stranger', 'gate:elsewhere');
    expectProblem(await stranger.get(`/bookings/${id}`), 404, 'not_found');
    expectProblem(await stranger.delete(`/bookings/${id}`), 404, 'not_found');
    for (const path of ['cars', 'events', 'events.csv']) {
      expectProblem(await stranger.get(`${lot.path}/${path}`), 403, 'forbidden');
      assert.match((await lot.gate.get(`${lot.path}/${path}`)).text, /SECRET1/);
    }
    expectProblem(
      await stranger.post(`/bookings/${id}/payment`, {reference: 'r'}),
      403,
      'forbidden',
    );
    const topic = {subscribe: 'notifications/owner'};
    expectProblem(await (await connectAs(server, 'stranger')).ask(topic), 404, 'not_found');
    expectProblem(await (await connect(server)).ask(topic), 401, 'token_required');
    assert.equal(expectStatus(await lot.admin.get(`/bookings/${id}`), 200).plate, 'SECRET1');
  });

  it('name the cause of bad input', async () => {
    const lot = await newLot(server);
    const plan = {name: 'Test', lat: 1, lon: 1, capacity: 1};
    for (const [field, value] of [
      ['name', ' '],
      ['lat', 90.1],
      ['lon', -181],
      ['capacity', -1],
      ['capacity', 2e9],
    ]) {
      const reply = await lot.admin.put(lot.path, {...plan, [field]: value});
      expectProblem(reply, 400, 'invalid_request', new RegExp(`^${field} `));
    }
    for (const plate of ['', '<b>', 'A'.repeat(33)]) {
      const reply = await lot.admin.post(`${lot.path}/bookings`, {plate});
      expectProblem(reply, 400, 'invalid_request', /^plate /);
    }
    expectProblem(await lot.admin.post('/lots/none/bookings', {plate: 'A1'}), 404, 'not_found');
    expectProblem(await anonymous(server).get('/lots/none'), 404, 'not_found');
    for (const id of ['x', `${lot.id}.7`, '.1']) {
      expectProblem(await lot.admin.get(`/bookings/${id}`), 404, 'not_found');
    }
  });
});
