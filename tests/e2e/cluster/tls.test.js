import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {connect} from 'node:tls';
import {certify, tlsOptions, tlsSettings} from '../support/certificates.js';
import {expectFailure} from '../support/expect.js';
import {testCluster, testFolder} from '../support/fixtures.js';
import {enterOwnNetwork} from '../support/network.js';
import {within} from '../support/wait.js';

const skip = enterOwnNetwork();

const NO_TLS = tlsSettings({authority: undefined, certificate: undefined, key: undefined});

/** Whether the node's peer port says anything to a client with these options. */
function isGreeted({host, peerPort}, options) {
  const socket = connect({host: host.ip, port: peerPort, ...options});
  const outcome = new Promise((settle) => {
    socket.on('data', () => settle(true));
    socket.on('error', () => settle(false));
    socket.on('close', () => settle(false));
  });
  return within('a greeting or a refusal', outcome).finally(() => socket.destroy());
}

describe('proof of membership', {skip}, () => {
  it('is demanded off loopback, for the links and for etcd', async (t) => {
    const cluster = await testCluster(t, {nodes: 1, network: true, etcdMembers: 1});
    const [member, joiner] = [cluster.nodes[0], await cluster.newNode()];
    const everywhere = {...NO_TLS, 'cluster.listen': `0.0.0.0:${joiner.peerPort}`};
    const plainEtcd = {'cluster.etcd': cluster.etcd.urls[0].replace('https', 'http')};
    expectFailure(await joiner.tryToStart({set: NO_TLS}), /cluster\.tls/);
    expectFailure(await joiner.tryToStart({set: everywhere}), /cluster\.tls/);
    expectFailure(await joiner.tryToStart({set: plainEtcd}), /https/);
    expectFailure(await joiner.tryToStart({set: {'cluster.tls.key': '/no/such.key'}}), /such\.key/);

    const own = tlsOptions(joiner.host.tls.node);
    const foreign = (await certify(await testFolder(t), joiner.name, joiner.host.ip)).node;
    assert.equal(await isGreeted(member, own), true);
    assert.equal(await isGreeted(member, {ca: own.ca}), false);
    assert.equal(await isGreeted(member, {...tlsOptions(foreign), ca: own.ca}), false);
  });

  it('keeps out a node whose certificate is from another authority', async (t) => {
    const cluster = await testCluster(t, {nodes: 1, network: true, etcdMembers: 1});
    const joiner = await cluster.newNode();
    const foreign = (await certify(await testFolder(t), joiner.name, joiner.host.ip)).node;
    const mixed = tlsSettings({...foreign, authority: joiner.host.tls.node.authority});
    expectFailure(await joiner.tryToStart({set: mixed}), /does not vouch/);
    await joiner.launch({set: tlsSettings(foreign)});
    await joiner.logs(/certificate/);
    assert.equal((await cluster.status()).nodes.length, 1);

    await joiner.restart({set: tlsSettings(joiner.host.tls.node)});
    await cluster.settled();
  });
});
