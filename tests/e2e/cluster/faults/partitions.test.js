import {it} from 'node:test';
import {testCluster} from '../../support/fixtures.js';
import {enterOwnNetwork} from '../../support/network.js';
import {FURTHER_NETWORK_FAULTS, NETWORK_FAULTS, PROCESS_FAULTS} from './faults.js';
import {planFaults, runTrial} from './trial.js';

const skip = enterOwnNetwork();

it('a cluster under load keeps its word through partitions, over TLS', {skip}, async (t) => {
  const cluster = await testCluster(t, {network: true});
  const further = {...FURTHER_NETWORK_FAULTS, ...PROCESS_FAULTS};
  await runTrial(t, cluster, planFaults(NETWORK_FAULTS, further));
});
