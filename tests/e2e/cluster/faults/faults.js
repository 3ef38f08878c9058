// The faults, by name. Each is done to a settled cluster under load, waits for what must go on in
// spite of it, and undoes what it did. `victim` is a node chosen at random.
import {setTimeout as pause} from 'node:timers/promises';

const memberOn = (cluster, node) => cluster.etcd.members.find(({host}) => host === node.host);

async function withEtcdLeader(cluster) {
  const {host} = await cluster.etcd.leader();
  return cluster.nodes.find((node) => node.host === host);
}

export const PROCESS_FAULTS = {
  async 'kill -9'({cluster, load, victim}) {
    await victim.kill();
    await load.progress(cluster.healthy);
    await victim.restart();
  },

  async SIGSTOP({cluster, load, victim}) {
    victim.freeze();
    await load.progress(cluster.healthy);
    victim.thaw();
  },

  async 'a stopped etcd, and then a killed node'({cluster, load, victim, random}) {
    await cluster.etcd.kill();
    await load.progress(cluster.nodes);
    await victim.kill();
    await load.hardship(random.pick(cluster.healthy));
    await cluster.etcd.start();
    await load.progress(cluster.healthy);
    await victim.restart();
  },

  async 'a wiped disk'({cluster, load, victim}) {
    await victim.wipe();
    load.forgetReceiptsOf(victim);
    await victim.restart();
    await load.progress(cluster.nodes);
  },

  async 'a rolling restart'({cluster, load}) {
    for (const node of cluster.nodes) {
      await node.restart();
      await cluster.settled();
      await load.progress(cluster.nodes);
    }
  },

  async 'kill -9 of every node and of etcd'({cluster}) {
    await Promise.all([cluster.kill(), cluster.etcd.kill()]);
    await Promise.all([cluster.restart(), cluster.etcd.start()]);
  },
};

export const NETWORK_FAULTS = {
  async "a partition that takes etcd's leader too"({cluster, load}) {
    const victim = await withEtcdLeader(cluster);
    cluster.cutOff(victim);
    await Promise.all([load.progress(cluster.healthy), load.hardship(victim)]);
    cluster.heal();
  },

  async 'a partition between two nodes that both reach the third'({cluster, load, victim}) {
    const [other, third] = cluster.others(victim);
    cluster.cutOff(victim, [other]);
    await load.progress([third]);
    cluster.heal();
  },

  async 'the loss of a machine'({cluster, load, victim}) {
    cluster.cutOff(victim);
    await Promise.all([victim.kill(), memberOn(cluster, victim).kill()]);
    await load.progress(cluster.healthy);
    cluster.heal();
    await Promise.all([victim.restart(), cluster.etcd.start()]);
  },
};

// Those below are in the long form alone. Their pauses are not waits for anything: they put the
// next blow at a random point of the recovery from the last.

export const FURTHER_PROCESS_FAULTS = {
  async 'a full restart'({cluster}) {
    await cluster.restart();
  },

  async 'a short freeze'({victim, random}) {
    victim.freeze();
    await pause(random.between(1500, 2500));
    victim.thaw();
  },

  async 'a node that is killed again and again'({victim, random}) {
    for (let round = 0; round < 4; round++) {
      await victim.kill();
      await victim.restart();
      await pause(random.below(500));
    }
  },

  async 'kill -9 of one node and then of another'({cluster, load, victim, random}) {
    const [second, last] = cluster.others(victim);
    await victim.kill();
    await pause(random.below(300));
    await second.kill();
    await load.hardship(last);
    await victim.restart();
    await pause(random.below(500));
    await second.restart();
  },

  async 'kill -9 of a node that is sending copies'({cluster, load, victim, random}) {
    const sender = random.pick(cluster.others(victim));
    await victim.wipe();
    load.forgetReceiptsOf(victim);
    await victim.restart();
    await pause(random.below(500));
    await sender.kill();
    await sender.restart();
  },

  async "a freeze, and kill -9 of etcd's leader"({cluster, load, victim}) {
    const leader = await cluster.etcd.leader();
    victim.freeze();
    await leader.kill();
    await load.progress(cluster.healthy);
    victim.thaw();
    await cluster.etcd.start();
  },
};

export const FURTHER_NETWORK_FAULTS = {
  async 'a partition'({cluster, load, victim}) {
    cluster.cutOff(victim);
    await Promise.all([load.progress(cluster.healthy), load.hardship(victim)]);
    cluster.heal();
  },

  async 'a one-way partition'({cluster, load, victim}) {
    cluster.cutOff(victim, cluster.others(victim), {oneWay: true});
    await load.progress(cluster.healthy);
    cluster.heal();
  },

  async 'a partition of all from all'({cluster, load}) {
    for (const node of cluster.nodes) cluster.cutOff(node);
    await Promise.all(cluster.nodes.map((node) => load.hardship(node)));
    cluster.heal();
  },

  async 'a partition that moves'({cluster, random}) {
    for (let round = 0; round < 3; round++) {
      cluster.cutOff(random.pick(cluster.nodes));
      await pause(random.between(500, 3500));
      cluster.heal();
    }
  },
};
