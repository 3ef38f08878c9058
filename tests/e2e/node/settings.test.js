import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {describe, it} from 'node:test';
import {workplace} from '../support/commands.js';
import {expectFailure, expectStatus} from '../support/expect.js';
import {testNode} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';
import {freePort} from '../support/ports.js';
import {REPOSITORY} from '../support/program.js';

const LIVE = ['--set', 'services=live'];
const CONFIG = ['--config', 'odeon.toml'];
const FILE = `# A comment, with ünïcode.
services = ["live"]
data = "from-file"

[auth]
guests = true

[http]
origins = ["https://example.org", "https://example.com"]

[limits]
body = "1MiB"
json_depth = 8
idle_time = "2m"
`;

const infoOf = async (server) => expectStatus(await anonymous(server).get('/info'), 200);

describe('settings', () => {
  for (const [form, content] of Object.entries({
    'a TOML file': FILE,
    'a TOML file saved on Windows': `\ufeff${FILE.replaceAll('\n', '\r\n')}`,
  })) {
    it(`come from ${form}`, async (t) => {
      const here = await workplace(t);
      await here.write('odeon.toml', content);
      const {guests, origins} = await here.serve(CONFIG, infoOf);
      assert.deepEqual([guests, origins], [true, ['https://example.org', 'https://example.com']]);
      assert.ok(existsSync(here.path('from-file/FORMAT')));
    });
  }

  it('on the command line win over the file, wherever they stand', async (t) => {
    const here = await workplace(t);
    await here.write('odeon.toml', FILE);
    const args = ['--set', 'auth.guests=false', '--data', 'from-flag', ...CONFIG];
    const {guests, origins} = await here.serve([...args, '--set', 'http.origins='], infoOf);
    assert.deepEqual([guests, origins], [false, []]);
    assert.ok(existsSync(here.path('from-flag')) && !existsSync(here.path('from-file')));
  });

  it('in the example file start a node', async (t) => {
    const example = join(REPOSITORY, 'config/odeon.example.toml');
    await (await workplace(t)).serve(['--config', example, '--data', 'data'], infoOf);
  });

  it('take every unit of time and size', async (t) => {
    const set = {
      'limits.request_time': '9000ms',
      'limits.idle_time': '60s',
      'limits.stall_time': '1h',
      'live.retention': '30d',
      'limits.headers': '8192',
      'limits.body': '64KiB',
      'limits.lag': '8MiB',
      'memory.buffers': '1GiB',
    };
    await infoOf(await testNode(t, {set}));
  });

  it('must name the services, and known ones', async (t) => {
    const here = await workplace(t);
    expectFailure(await here.tryToServe(), /services/);
    expectFailure(await here.tryToServe('--set', 'services=lve'), /lve.*live/s);
  });

  it('with an unknown key are refused with the nearest one, before any data is made', async (t) => {
    const here = await workplace(t);
    for (const [wrong, nearest] of Object.entries({
      'auth.guest': 'auth.guests',
      'limit.rate': 'limits.rate',
      'live.retension': 'live.retention',
      origins: 'http.origins',
    })) {
      const outcome = await here.tryToServe(...LIVE, '--set', `${wrong}=1`);
      expectFailure(outcome, new RegExp(`${wrong}.*${nearest}`));
    }
    assert.equal(existsSync(here.path('data')), false);
  });

  it('with a bad value are refused by name', async (t) => {
    const here = await workplace(t);
    for (const [key, value] of [
      ['auth.guests', 'maybe'],
      ['threads', '0'],
      ['log.level', 'loud'],
      ['limits.body', '64 bananas'],
      ['limits.subscriptions', '-1'],
      ['limits.idle_time', '60'],
      ['live.retention', 'a while'],
      ['http.origins', 'example.org'],
      ['http.trusted_proxies', '10.0.0.0/33'],
    ]) {
      expectFailure(await here.tryToServe(...LIVE, '--set', `${key}=${value}`), new RegExp(key));
    }
    expectFailure(await here.tryToServe(...LIVE, '--set', 'auth.guests'), /KEY=VALUE/);
    expectFailure(await here.tryToServe(...LIVE, '--frobnicate'), /frobnicate/);
  });

  it('in a faulty file are refused with its name and the line', async (t) => {
    const here = await workplace(t);
    expectFailure(await here.tryToServe(...CONFIG), /odeon\.toml/);
    await here.write('odeon.toml', 'services = ["live"]\n[auth\n');
    expectFailure(await here.tryToServe(...CONFIG), /odeon\.toml.*line 2/);
    await here.write('odeon.toml', 'services = ["live"]\n[auth]\nguest = true\n');
    expectFailure(await here.tryToServe(...CONFIG), /odeon\.toml.*line 3.*auth\.guests/);
  });
});

describe('a node', () => {
  it('prints only its ready line on standard output, with the port that it took', async (t) => {
    const here = await workplace(t);
    const {url, program} = await here.serve(LIVE, (server) => infoOf(server).then(() => server));
    assert.match(url, /^http:\/\/127\.0\.0\.1:[1-9]\d*$/);
    assert.equal(program.stdout, `Odeon is ready at ${url}\n`);
  });

  it('logs to standard error, as much as log.level says', async (t) => {
    const here = await workplace(t);
    const logAt = async (level) =>
      (await here.serve([...LIVE, '--set', `log.level=${level}`], ({program}) => program)).stderr;
    assert.notEqual(await logAt('info'), '');
    assert.equal(await logAt('error'), '');
  });

  it('listens where its file says', async (t) => {
    const [here, address] = [await workplace(t), `127.0.0.1:${await freePort()}`];
    await here.write('odeon.toml', `services = ["live"]\nlisten = "${address}"\n`);
    assert.equal(await here.serve(CONFIG, ({url}) => url, {listen: []}), `http://${address}`);
  });

  it('names an address that it cannot listen on', async (t) => {
    const [here, other] = [await workplace(t), await testNode(t)];
    for (const address of [`127.0.0.1:${other.port}`, '127.0.0.1:99999', '127.0.0.1']) {
      expectFailure(await here.run('serve', ...LIVE, '--listen', address), new RegExp(address));
    }
  });
});
