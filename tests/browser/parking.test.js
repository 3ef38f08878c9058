import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {after, before, describe, it} from 'node:test';
import {testServer} from '../e2e/support/fixtures.js';
import {newLot, PARKING} from '../e2e/support/parking.js';
import {eventually} from '../e2e/support/wait.js';
import {launchBrowser, newPage} from './support/browser.js';

const PHONE = {viewport: {width: 360, height: 740}, hasTouch: true};
const NAME = '<img src=x> Театральная';

describe('The parking page', () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());

  async function open(t, server, claims, {query = '', ...options} = {}) {
    const page = await newPage(t, browser, options);
    await page.goto(`${server.url}/app/parking${query}#token=${server.token(claims)}`);
    return page;
  }

  async function book(page, plate) {
    await page.getByLabel('Your plate').fill(plate);
    await page.keyboard.press('Enter');
  }

  it('books, drives in and drives out', async (t) => {
    const server = await testServer(t, {set: PARKING});
    const {id} = await newLot(server, {name: NAME, capacity: 2});
    const driver = await open(t, server, {user: 'driver'}, PHONE);
    const gate = await open(
      t,
      server,
      {user: 'gate', roles: [`gate:${id}`]},
      {query: `?lot=${id}`},
    );

    await driver.getByRole('button', {name: `${NAME}: 2 free`}).press('Enter');
    await book(driver, 'а 123 вс 77');
    await driver
      .getByRole('timer')
      .getByText(/^1[45]:\d\d$/)
      .waitFor();
    await driver.getByRole('button', {name: `${NAME}: 1 free`}).waitFor();
    assert.equal(await driver.getByRole('region', {name: 'Operator'}).count(), 0);
    assert.equal(await driver.evaluate(() => document.documentElement.scrollWidth), 360);

    await gate.getByLabel('Plate at the barrier').fill('A123BC77');
    await gate.getByRole('button', {name: 'Ask to enter'}).click();
    await gate.getByText('The barrier opens: booked.').waitFor();
    await gate.getByRole('button', {name: 'Car in', exact: true}).click();
    await driver.getByText('1 parked · 0 held').waitFor();
    await driver.getByText('Your car has arrived').waitFor();
    await gate.getByRole('button', {name: 'Drive out'}).click();
    await driver.getByText('0 parked · 0 held').waitFor();
    await driver.getByRole('button', {name: 'Bookings'}).tap();
    await driver.getByText('Completed', {exact: true}).waitFor();

    const [download] = await Promise.all([
      gate.waitForEvent('download'),
      gate.getByRole('button', {name: 'Export CSV'}).click(),
    ]);
    assert.match(await readFile(await download.path(), 'utf8'), /car_out,left,A123BC77/);
  });

  it('refuses, cancels, and tells of a hold that has expired', async (t) => {
    const server = await testServer(t, {set: PARKING});
    const {id} = await newLot(server, {capacity: 1});
    const page = await open(t, server, {user: 'driver'}, {query: `?lot=${id}`});
    await book(page, 'A1');
    await page.getByRole('timer').waitFor();
    await book(page, 'B2');
    await page.getByText('Not booked: no space is free').waitFor();
    await page.getByRole('button', {name: 'Cancel booking'}).click();
    await page.getByText('0 parked · 0 held').waitFor();

    await server.restart({set: {'parking.hold_seconds': 1}});
    await book(page, 'C3');
    await page.getByText('Your hold has expired: C3').waitFor();
    await page.getByRole('button', {name: 'Bookings'}).click();
    await page.getByText('Refused: lot full').waitFor();
    assert.deepEqual(await page.locator('.status').allTextContents(), [
      'Expired',
      'Refused: lot full',
      'Cancelled',
    ]);
  });

  it('asks the configured server for tiles, and works when it has none', async (t) => {
    const asked = [];
    const tiles = createServer((request, response) => {
      asked.push(request.url);
      response.writeHead(404, {connection: 'close'}).end();
    }).listen(0, '127.0.0.1');
    t.after(() => tiles.close().closeAllConnections());
    await once(tiles, 'listening');
    const set = {
      'parking.tile_url': `http://127.0.0.1:${tiles.address().port}/{z}/{x}/{y}.png`,
      'parking.tile_credit': '<b>Mapmakers</b>',
    };
    const server = await testServer(t, {set: {...PARKING, ...set}});
    await newLot(server, {name: 'East', lat: 65, lon: 179.99});
    await newLot(server, {name: 'West', lat: 65, lon: -179.99});
    const page = await open(t, server, {user: 'driver'});
    await page.getByRole('button', {name: 'East: 5 free'}).waitFor();
    await page.getByRole('button', {name: 'West: 5 free'}).click();
    await page.getByRole('heading', {name: 'West'}).waitFor();
    await page.getByText('<b>Mapmakers</b>').waitFor();
    await eventually('a tile', () => asked.some((path) => /^\/\d+\/\d+\/\d+\.png$/.test(path)));
  });
});
