import {it} from 'node:test';
import {testCluster} from '../../support/fixtures.js';
import {FURTHER_PROCESS_FAULTS, PROCESS_FAULTS} from './faults.js';
import {planFaults, runTrial} from './trial.js';

it('a cluster under load keeps its word through crashes, freezes and restarts', async (t) => {
  const cluster = await testCluster(t, {etcdMembers: 3});
  await runTrial(t, cluster, planFaults(PROCESS_FAULTS, FURTHER_PROCESS_FAULTS));
});
