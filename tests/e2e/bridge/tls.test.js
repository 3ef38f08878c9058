import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {X509Certificate} from 'node:crypto';
import {once} from 'node:events';
import {copyFile, readFile, writeFile} from 'node:fs/promises';
import net from 'node:net';
import {join} from 'node:path';
import {text} from 'node:stream/consumers';
import {describe, it} from 'node:test';
import tls from 'node:tls';
import {promisify} from 'node:util';
import {certify} from '../support/certificates.js';
import {eventOf, LARGEST_MESSAGE, post, postMany, range} from '../support/comments.js';
import {expectFailure, expectProblem, expectStatus} from '../support/expect.js';
import {testFolder, testNode} from '../support/fixtures.js';
import {anonymous, signedIn} from '../support/http.js';
import {run} from '../support/program.js';
import {connectAs} from '../support/socket.js';
import {watchBothWays} from '../support/viewers.js';
import {within} from '../support/wait.js';

/** Gives the `node`, its `files`, and the `server` as a client that trusts it sees it. */
async function secureNode(t, set, ip = '127.0.0.1') {
  const folder = await testFolder(t);
  const {node: files} = await certify(folder, 'site', ip);
  const settings = {'tls.certificate': files.certificate, 'tls.key': files.key, ...set};
  const node = await testNode(t, {set: settings});
  const ca = await readFile(files.authority);
  return {folder, files, node, server: {url: `https://${node.address}`, ca, token: node.token}};
}

async function handshake({node, server}, options) {
  const socket = tls.connect({host: '127.0.0.1', port: node.port, ca: server.ca, ...options});
  await within('a handshake', once(socket, 'secureConnect'));
  return socket;
}

async function shownFingerprint(site) {
  const socket = await handshake(site);
  const {fingerprint} = socket.getPeerCertificate();
  socket.destroy();
  return fingerprint;
}

describe('TLS', {concurrency: 2}, () => {
  it('carries requests, the WebSocket and server-sent events', async (t) => {
    const {server} = await secureNode(t, {services: 'live,paste'});
    const viewers = await watchBothWays(server, 'comments/video');
    const comments = [
      await post(signedIn(server, 'author'), 'video'),
      ...(await postMany(await connectAs(server, 'author'), 'video', 300)),
    ];
    for (const viewer of viewers) assert.deepEqual(await viewer.take(301), comments.map(eventOf));

    const large = range(1, 140_000).join('\n');
    const {text: url} = await anonymous(server).send('POST', '/p', {raw: large});
    assert.ok(url.startsWith(`${server.url}/p/`), url);
    assert.ok((await anonymous(server).get(`/raw/${url.trim().slice(-7)}`)).text === large);
  });

  it('loses nothing of what a viewer is slow to take', async (t) => {
    const {server} = await secureNode(t, {'limits.lag': '1GiB'});
    const viewers = await watchBothWays(server, 'comments/video');
    viewers.forEach((viewer) => viewer.stall());
    // Well over what the kernel holds.
    const comments = await postMany(
      await connectAs(server, 'author'),
      'video',
      1000,
      LARGEST_MESSAGE,
    );
    viewers.forEach((viewer) => viewer.resume());
    for (const viewer of viewers) assert.deepEqual(await viewer.take(1000), comments.map(eventOf));
  });

  it('answers pipelined requests in versions 1.2 and 1.3, and refuses older ones', async (t) => {
    const site = await secureNode(t);
    const request = 'GET /healthz HTTP/1.1\r\nHost: any\r\n';
    for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
      const socket = await handshake(site, {maxVersion});
      assert.equal(socket.getProtocol(), maxVersion);
      socket.write(`${request}\r\n`.repeat(200) + `${request}Connection: close\r\n\r\n`);
      assert.equal((await within('the answers', text(socket))).match(/200 OK/g).length, 201);
    }
    const old = {minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'DEFAULT@SECLEVEL=0'};
    await assert.rejects(handshake(site, old), /alert protocol version/);
  });

  it('tells a plain client what is wrong, and drops one that stalls or babbles', async (t) => {
    const {node, server} = await secureNode(t);
    const isDropped = (start) => {
      const socket = net.connect(node.port, '127.0.0.1').on('error', () => {});
      socket.resume().write(start, 'latin1');
      return within('the close', new Promise((resolve) => socket.on('close', resolve)));
    };
    expectProblem(await anonymous(node).get('/info'), 400, 'invalid_request', /https/);
    await isDropped('nonsense, and more of it');
    expectStatus(await anonymous(server).get('/info'), 200);

    await node.restart({set: {'limits.request_time': '100ms'}});
    await isDropped('\x16\x03\x01\x02\x00\x01');
  });

  it('takes a new certificate on SIGHUP, unless it is bad, and keeps connections', async (t) => {
    const site = await secureNode(t);
    const {folder, files, node, server} = site;
    const socket = await connectAs(server, 'author');
    const first = await shownFingerprint(site);
    const {node: fresh} = await certify(folder, 'fresh', '127.0.0.1');
    const staysFor = async (cause) => {
      await node.reload(new RegExp(`old certificate stays: .*${cause}`));
      assert.equal(await shownFingerprint(site), first);
    };

    await copyFile(fresh.certificate, files.certificate);
    await staysFor('tls.key');
    await copyFile(fresh.key, files.key);
    await writeFile(files.certificate, (await readFile(fresh.certificate)).subarray(0, 300));
    await staysFor('tls.certificate');
    const expire = ['x509', '-in', fresh.certificate, '-key', fresh.key, '-days', '0'];
    await promisify(execFile)('openssl', [...expire, '-out', files.certificate]);
    await staysFor('expired');

    await copyFile(fresh.certificate, files.certificate);
    await node.reload(/certificate is reloaded/);
    const {fingerprint} = new X509Certificate(await readFile(fresh.certificate));
    assert.equal(await shownFingerprint(site), fingerprint);
    await post(socket, 'video');

    await node.shutDown();
    assert.equal(await socket.closed(), 1001);
    expectFailure(
      await node.tryToStart({set: {'tls.key': join(folder, 'none')}}),
      /tls.key.*No such/,
    );
    expectFailure(await node.tryToStart({set: {'tls.key': undefined}}), /both/);
  });

  it('is used by a command, which trusts the authority that it is given', async (t) => {
    const {files, server} = await secureNode(t);
    const command = ['console', '--url', server.url];
    expectFailure(await run([...command, 'nodes']), /certificate/);
    assert.match((await run([...command, '--ca', files.authority, 'nodes'])).stdout, /local/);
    assert.match(
      (await run([...command, 'nodes'], {env: {ODEON_CA: files.authority}})).stdout,
      /local/,
    );
  });

  it("is used by a command with the node's settings, which trusts that key alone", async (t) => {
    const {folder, files, node} = await secureNode(t, {}, '192.0.2.1');
    const nodesWith = async ({certificate, key}) => {
      const config = join(folder, 'odeon.toml');
      const table = `[tls]\ncertificate = "${certificate}"\nkey = "${key}"`;
      await writeFile(config, `listen = "${node.address}"\n${table}`);
      return run(['console', '--config', config, 'nodes']);
    };
    assert.match((await nodesWith(files)).stdout, /local/);
    const {node: other} = await certify(folder, 'other', '127.0.0.1');
    expectFailure(await nodesWith(other), /public key/);
  });
});
