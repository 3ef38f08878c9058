import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {describe, it} from 'node:test';
import {workplace} from '../support/commands.js';
import {expectFailure, expectStatus} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';
import {newLot, PARKING} from '../support/parking.js';

const SHEET = [
  'Парковки, январь',
  '',
  'Код;Название;Широта;Долгота;Кол-во мест',
  'a;"ТЦ ""Юг""; вход 2";55,6;37,5;1 300',
  ';;;;',
  'b;Без мест;55,7;37,6;0',
  'c;Без места;;;10',
  'a;Двойник;55,8;37,7;10',
  'Северная 1;Северная;55,9;37,4; 40 ',
].join('\r\n');

const SHAPES = {
  Point: [37.5, 55.5],
  LineString: [
    [37.5, 55.5],
    [37.502, 55.5],
    [37.51, 55.5],
  ],
  Polygon: [[0, 1, 2, 3, 0].map((at) => [at < 2 ? 37.5 : 37.51, at % 3 ? 55.51 : 55.5])],
};
const MIDDLES = {Point: [55.5, 37.5], LineString: [55.5, 37.505], Polygon: [55.505, 37.505]};

/** What `--dry-run` lists: `[id, capacity, position, name]` for each lot. */
function listed({code, stdout, stderr}) {
  assert.equal(code, 0, stderr);
  return stdout
    .split('\n')
    .map((line) => line.split('\t'))
    .filter((cells) => cells.length === 4);
}

describe('odeon lots import', () => {
  const server = suiteServer({set: PARKING});

  async function importer(t, files) {
    const folder = await workplace(t);
    for (const [name, content] of Object.entries(files)) await folder.write(name, content);
    return {
      ...folder,
      import: (...args) => folder.run('lots', 'import', '--url', server.url, ...args),
      convert: (...args) => execFileSync('ogr2ogr', args, {cwd: folder.path('.'), stdio: 'pipe'}),
    };
  }

  it('reads a sheet as people keep it, reports what it skips, and can run again', async (t) => {
    const folder = await importer(t, {'lots.csv': `\uFEFF${SHEET}`});
    assert.equal(listed(await folder.import('lots.csv', '--dry-run')).length, 2);
    expectStatus(await anonymous(server).get('/lots/a'), 404);

    const {code, stdout} = await folder.import('lots.csv');
    assert.equal(code, 0);
    assert.deepEqual(stdout.trim().split('\n').slice(1), [
      'Skipped row 6: the capacity "0" is not a whole number from 1 to 1000000000',
      'Skipped row 7: it has no position',
      'Skipped row 8: row 4 has the same id',
      'Imported 2 of 5 lots, with 1340 spaces (2 new, 0 changed, 0 unchanged); skipped 3.',
    ]);
    const plan = {id: 'a', name: 'ТЦ "Юг"; вход 2', lat: 55.6, lon: 37.5, capacity: 1300};
    const lot = await newLot(server, {...plan, open: false});
    await lot.report('car_in', 'A1');
    assert.match((await folder.import('lots.csv')).stdout, /0 new, 0 changed, 2 unchanged/);
    const {open, occupied} = expectStatus(await anonymous(server).get('/lots/a'), 200);
    assert.deepEqual({open, occupied}, {open: false, occupied: 1});
  });

  it('does not overwrite another city’s lot that has the same id', async (t) => {
    await newLot(server, {id: '1'});
    const folder = await importer(t, {'far.csv': 'id,name,capacity,lat,lon\n1,Far,9,43.1,131.9'});
    assert.match((await folder.import('far.csv')).stdout, /Skipped row 2: .*--prefix/);
    assert.equal((await folder.import('far.csv', '--prefix', 'vvo-')).code, 0);
    assert.equal((await anonymous(server).get('/lots/1')).body.name, 'Test');
    assert.equal((await anonymous(server).get('/lots/vvo-1')).body.name, 'Far');
  });

  it('lists the columns and the flags when it cannot tell', async (t) => {
    const folder = await importer(t, {'de.csv': 'nr,bez,anzahl,ort\n7,Markt,12,"52.1, 8.5"\n'});
    expectFailure(await folder.import('de.csv'), /--name COL --capacity COL --lat.*"nr", "bez"/);
    expectFailure(await folder.import('de.csv', '--name', 'nome'), /--name nome names no column/);
    const flags = ['--id', 'nr', '--name', 'bez', '--capacity', 'anzahl', '--point', 'ort'];
    assert.deepEqual(listed(await folder.import('de.csv', '--dry-run', ...flags)), [
      ['7', '12', '52.1, 8.5', 'Markt'],
    ]);
  });

  for (const [type, coordinates] of Object.entries(SHAPES)) {
    it(`finds the middle of a ${type} in GeoJSON, a projected shapefile and WKT`, async (t) => {
      const properties = {name: 'Сквер', capacity: 30};
      const features = [{type: 'Feature', id: 'g', properties, geometry: {type, coordinates}}];
      const folder = await importer(t, {
        'in.geojson': JSON.stringify({type: 'FeatureCollection', features}),
      });
      const projected = ['in.geojson', '-t_srs', 'EPSG:32637'];
      folder.convert('in.shp', ...projected, '-lco', 'ENCODING=CP1251');
      folder.convert('wkt.csv', ...projected, '-lco', 'GEOMETRY=AS_WKT');
      for (const args of [['in.geojson'], ['in.shp'], ['wkt.csv', '--crs', 'EPSG:32637']]) {
        const [[id, capacity, position, name]] = listed(await folder.import('--dry-run', ...args));
        const rounded = position.split(', ').map((degrees) => Number(Number(degrees).toFixed(5)));
        assert.deepEqual([id, capacity, rounded, name], ['g', '30', MIDDLES[type], 'Сквер']);
      }
    });
  }

  it('skips only the feature whose geometry is broken', async (t) => {
    const features = [['', ''], SHAPES.Point].map((coordinates) => {
      const properties = {name: 'Yard', capacity: 3};
      return {type: 'Feature', properties, geometry: {type: 'Point', coordinates}};
    });
    const folder = await importer(t, {
      'in.json': JSON.stringify({type: 'FeatureCollection', features}),
    });
    const {stdout} = await folder.import('in.json', '--dry-run');
    assert.match(stdout, /Skipped feature 1: it has no position\n.*\nWould import 1 of 2/);
  });

  it('reads Excel, and asks which sheet if there are several', async (t) => {
    const folder = await importer(t, {'x.csv': 'ID,Name,Spaces,Lat,Lng\n5,Quay,80,59.93,30.31\n'});
    folder.convert('x.xlsx', 'x.csv', '-oo', 'AUTODETECT_TYPE=YES');
    const expected = [['5', '80', '59.93, 30.31', 'Quay']];
    assert.deepEqual(listed(await folder.import('x.xlsx', '--dry-run')), expected);
    folder.convert('x.xlsx', 'x.csv', '-update', '-nln', 'Лист 2');
    expectFailure(await folder.import('x.xlsx'), /"x", "Лист 2": name one with --layer/);
    const chosen = await folder.import('x.xlsx', '--dry-run', '--layer', 'Лист 2');
    assert.deepEqual(listed(chosen), expected);
  });

  it('names what is wrong with a whole file', async (t) => {
    const folder = await importer(t, {
      'old.csv': Buffer.from('id;name;capacity;lat;lon\nw;\xdf\xf0;5;55;37\n', 'latin1'),
      'quote.csv': 'id,name,capacity,lat,lon\n1,"Open,5,55,37\n2,Next,5,55,37\n',
      'cut.geojson': '{"type":"FeatureCollection","features":[{"type":"Fea',
      'metres.csv': 'name,capacity,x,y\nA,5,413000,6180000\n',
    });
    expectFailure(await folder.import('old.csv'), /not UTF-8.*--encoding/);
    const decoded = await folder.import('old.csv', '--dry-run', '--encoding', 'windows-1251');
    assert.equal(listed(decoded)[0][3], 'Яр');
    expectFailure(await folder.import('quote.csv'), /row 2 opens a quote/);
    expectFailure(await folder.import('cut.geojson'), /GDAL cannot read it/);
    expectFailure(await folder.import('none.csv'), /no such file/);
    const projected = await folder.import('metres.csv');
    expectFailure(projected, /no lot to import/);
    assert.match(projected.stdout, /give --crs/);
  });
});
