import assert from 'node:assert/strict';
import {it} from 'node:test';
import {testCluster} from '../support/fixtures.js';
import {freePort} from '../support/ports.js';
import {run} from '../support/program.js';

it('the doctor only warns of a silent member of etcd while another answers', async (t) => {
  const {etcd} = await testCluster(t, {nodes: 0});
  const urls = [...etcd.urls, `http://127.0.0.1:${await freePort()}`];
  const settings = [
    'services=live',
    'cluster.node=n1',
    'cluster.listen=127.0.0.1:7070',
    `cluster.etcd=${urls}`,
  ];
  const {code, stdout} = await run(['doctor', ...settings.flatMap((one) => ['--set', one])]);
  assert.equal(code, 0, stdout);
  assert.match(stdout, /^ok +etcd .* answers\nwarn +etcd .*\n +-> Start etcd/m);
});
