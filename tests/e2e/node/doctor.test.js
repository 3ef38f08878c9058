import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {chmod} from 'node:fs/promises';
import {describe, it} from 'node:test';
import {promisify} from 'node:util';
import {certify} from '../support/certificates.js';
import {workplace} from '../support/commands.js';
import {freePort} from '../support/ports.js';
import {run} from '../support/program.js';

const ABSENT_LANGUAGE = `[cobol]
name = "COBOL"
file = "solution.cob"
extensions = [".cob"]
needs = ["/usr/bin/absent"]
stdin.run = ["/usr/bin/absent"]
`;

/** Gives the exit `code`, and for each subject its grade, fact and remedy as one line. */
async function examine(here, set, options) {
  const settings = Object.entries({services: 'live', data: here.path('data'), ...set});
  const flags = settings.flatMap(([key, value]) => ['--set', `${key}=${value}`]);
  const {code, stdout} = await run(['doctor', ...flags], options);
  const lines = stdout
    .replace(/\n +->/g, ' ->')
    .trim()
    .split('\n');
  return {code, ...Object.fromEntries(lines.map((line) => [line.split(/ +/)[1], line]))};
}

describe('odeon doctor', () => {
  it('passes a machine that can run every service', async (t) => {
    const found = await examine(await workplace(t), {services: 'live,judge,parking,paste'});
    assert.equal(found.code, 0, JSON.stringify(found));
    for (const subject of ['secret', 'tls', 'sandbox', 'python', 'java', 'cpp', 'gdal']) {
      assert.match(found[subject], /^ok /);
    }
  });

  it('warns of what a node can run with, and says how to mend it', async (t) => {
    const here = await workplace(t);
    await here.write('more.toml', ABSENT_LANGUAGE);
    const set = {
      services: 'judge,parking',
      'judge.languages': here.path('more.toml'),
      listen: '0.0.0.0:8080',
    };
    const options = {launcher: ['/usr/bin/prlimit', '--nofile=1024:1024'], env: {PATH: '/nowhere'}};
    const found = await examine(here, set, options);
    assert.equal(found.code, 0, JSON.stringify(found));
    assert.match(found.descriptors, /^warn .* 512 connections -> .*LimitNOFILE/);
    assert.match(found.tls, /^warn .*clear.* -> .*tls.certificate/);
    assert.match(found.cobol, /^warn .*absent is missing -> Install/);
    assert.match(found.gdal, /^warn .* -> .*gdal-bin/);
  });

  it('fails for what a node cannot run with, and says how to mend it', async (t) => {
    const here = await workplace(t);
    await here.write('file', 'not keys');
    const set = {
      data: here.path('file/data'),
      ...{
        'auth.provider.keys': here.path('file'),
        'auth.provider.issuer': 'i',
        'auth.provider.audience': 'a',
      },
      ...{'cluster.node': 'n1', 'cluster.listen': '127.0.0.1:7070'},
      'cluster.etcd': `http://127.0.0.1:${await freePort()}`,
    };
    const found = await examine(here, set, {env: {ODEON_AUTH_SECRET: 'short'}});
    assert.equal(found.code, 1);
    for (const subject of ['disk', 'secret', 'provider', 'etcd'])
      assert.match(found[subject], /^FAIL .* -> \w/);

    const {sandbox} = await examine(here, {services: 'judge', data: '/usr/local/odeon-data'});
    assert.match(sandbox, /^FAIL .* -> .*move the data directory/);
  });

  it('examines the certificate and its key', async (t) => {
    const here = await workplace(t);
    const {node: files, etcd: other} = await certify(here.path('certs'), 'site', '127.0.0.1');
    const verdict = async (certificate, key = files.key) =>
      (await examine(here, {'tls.certificate': certificate, 'tls.key': key})).tls;
    const lasting = async (days) => {
      const signing = ['-in', files.certificate, '-key', files.key, '-days', days];
      await promisify(execFile)('openssl', ['x509', ...signing, '-out', here.path('short.pem')]);
      return here.path('short.pem');
    };
    assert.match(await verdict(files.certificate), /^ok .* 36\d\d more days/);
    assert.match(await verdict(files.certificate, other.key), /^FAIL .*tls.key/);
    assert.match(await verdict(await lasting('5')), /^warn .* -> Renew/);
    assert.match(await verdict(await lasting('0')), /^FAIL .*expired/);
    await chmod(files.key, 0o644);
    assert.match(await verdict(files.certificate), /^warn .* -> chmod/);
  });
});
