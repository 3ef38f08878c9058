// Real nodes and a real etcd, with the means to break them. A node is a `Node` with a `name`, and
// can be given to any client in place of a server.
import {mkdtempSync, writeFileSync} from 'node:fs';
import {mkdtemp, rm} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {certify, tlsSettings} from './certificates.js';
import {Etcd} from './etcd.js';
import {expectStatus} from './expect.js';
import {anonymous, signedIn} from './http.js';
import {Network} from './network.js';
import {Node} from './node.js';
import {freePort} from './ports.js';
import {makeToken} from './tokens.js';
import {eventually} from './wait.js';

const SETTLED_POLL_MS = 100;

// Tests that run side by side found their clusters in turn, or a small machine would be swamped.
let lastStart = Promise.resolve();

/**
 * Starts the nodes n1, n2..., of which n1 founds the cluster, and waits until it has settled. All
 * options may be left out.
 *
 * - `nodes`: how many (3). With 0, only etcd starts.
 * - `etcdMembers`: how many (1). They share the hosts of the first nodes.
 * - `network`: gives each node a host that can be cut off, with TLS and three members of etcd. The
 *   file must begin with `enterOwnNetwork()`.
 * - `folder`: where the data goes, in place of the temporary folder.
 * - `set`, `threads`, `env`, `launcher`, `program`: for every node, as for `startNode`.
 */
export function startCluster(options = {}) {
  const started = lastStart.then(() => foundCluster(options));
  lastStart = started.catch(() => {});
  return started;
}

async function foundCluster({nodes = 3, folder = tmpdir(), ...options}) {
  const cluster = new Cluster(await mkdtemp(join(folder, 'odeon-test-')), options);
  try {
    await cluster.startEtcd();
    for (let at = 0; at < nodes; at++) await cluster.newNode({set: {'cluster.found': at === 0}});
    await cluster.restart();
  } catch (error) {
    await cluster.kill().finally(() => cluster.stop());
    throw error;
  }
  return cluster;
}

/** Unlike `Promise.all`, leaves nothing under way when it fails. */
async function all(promises) {
  const failure = (await Promise.allSettled(promises)).find(({status}) => status === 'rejected');
  if (failure) throw failure.reason;
}

class Cluster {
  nodes = [];
  etcd;
  #scratch;
  #options;
  #network;
  #hosts = [];
  #cutOff = new Set();

  constructor(scratch, options) {
    this.#scratch = scratch;
    this.#options = options;
    this.#network = options.network ? new Network() : undefined;
  }

  /** Not the founder's, if there is another. */
  get url() {
    return this.nodes.at(-1).url;
  }

  get urls() {
    return this.nodes.map(({url}) => url);
  }

  /** The nodes that are running, and neither frozen nor cut off. */
  get healthy() {
    return this.nodes.filter((node) => node.isRunning && !node.isFrozen && !this.#cutOff.has(node));
  }

  others(node) {
    return this.nodes.filter((other) => other !== node);
  }

  token(claims) {
    return makeToken(claims);
  }

  async startEtcd() {
    const {etcdMembers = this.#network ? 3 : 1} = this.#options;
    while (this.#hosts.length < etcdMembers) await this.#addHost();
    this.etcd = await Etcd.on(this.#hosts, this.#scratch);
    await this.etcd.start();
  }

  /** A further node, which `restart` starts. `set` and `data` are as for `startNode`. */
  async newNode({set, data} = {}) {
    const host = this.#hosts[this.nodes.length] ?? (await this.#addHost());
    const peerPort = await freePort();
    const node = new Node(join(this.#scratch, host.name), await freePort(), {
      ...this.#options,
      ip: host.ip,
      launcher: host.launcher,
      data,
      set: {
        'cluster.node': host.name,
        'cluster.listen': `${host.ip}:${peerPort}`,
        'cluster.etcd': this.etcd.urls.join(),
        ...(host.tls && tlsSettings(host.tls.node)),
        ...this.#options.set,
        ...set,
      },
    });
    this.nodes.push(Object.assign(node, {name: host.name, host, peerPort}));
    return node;
  }

  /** Starts a further node, and waits until the cluster has settled. */
  async add(options) {
    const node = await this.newNode(options);
    await node.restart();
    await this.settled();
    return node;
  }

  /** The reply of the console, by way of `node`. */
  command(command, node = this.healthy[0]) {
    return signedIn(node, 'operator', 'admin').post('/admin/console', {command});
  }

  /** The rows of a command that must succeed. */
  async rows(command, node) {
    return expectStatus(await this.command(command, node), 200).data;
  }

  /** `GET /admin/cluster`, as `node` sees it. */
  async status(node = this.healthy[0]) {
    return expectStatus(await signedIn(node, 'operator', 'admin').get('/admin/cluster'), 200);
  }

  /** Waits until the row of `node` in the status has these fields. */
  async seesNode(node, fields) {
    await eventually(`${node.name} to have ${JSON.stringify(fields)}`, async () => {
      const row = (await this.status()).nodes.find(({name}) => name === node.name);
      return Object.entries(fields).every(([field, value]) => row?.[field] === value);
    });
  }

  /** The node that owns an entity, as in `primaryOf('video', 'demo')`. */
  async primaryOf(kind, id) {
    const [{primary}] = await this.rows(`where ${kind} ${id}`);
    return this.nodes.find(({name}) => name === primary);
  }

  /** Gives the first of the ids `PREFIX-1`, `PREFIX-2`... that `node` owns. */
  async idOwnedBy(node, kind, prefix = kind) {
    let tried = 0;
    return eventually(`a ${kind} that ${node.name} owns`, async () => {
      const id = `${prefix}-${++tried}`;
      return (await this.primaryOf(kind, id)) === node && id;
    });
  }

  /** Waits until the healthy nodes see each other, agree on the shards, and are settled. */
  async settled() {
    let views;
    const isSettled = async () => {
      const {healthy} = this;
      for (const node of healthy) node.expectNoCrash();
      views = await Promise.all(healthy.map((node) => this.#viewOf(node)));
      const seesAll = ({nodes}) =>
        healthy.every(({name}) => nodes.some((row) => row.name === name && row.up));
      const agree = new Set(views.map((view) => JSON.stringify(view?.shards))).size <= 1;
      return agree && views.every((view) => view?.settled && seesAll(view));
    };
    await eventually('the cluster to settle', isSettled, SETTLED_POLL_MS).catch((error) => {
      throw this.#withLogs(error, {'views.json': JSON.stringify(views ?? [])});
    });
  }

  /** Nothing, unless it is ready or has been told not to be. */
  async #viewOf(node) {
    const {status, body} = await signedIn(node, 'operator', 'admin').get('/admin/cluster');
    if (status !== 200) return undefined;
    const isLeaving = body.nodes.some((row) => row.name === node.name && /^drain/.test(row.state));
    return isLeaving || (await anonymous(node).get('/readyz')).status === 200 ? body : undefined;
  }

  /** Drops all packets between the hosts of `node` and of `others`. Clients still reach both. */
  cutOff(node, others = this.others(node), {oneWay} = {}) {
    if (!this.#network) throw new Error('only a cluster with `network: true` can be cut');
    const hosts = others.map(({host}) => host);
    this.#network.cut(node.host, hosts, {oneWay});
    this.#cutOff.add(node);
  }

  /** Undoes all cuts. */
  heal() {
    this.#network.heal();
    this.#cutOff.clear();
  }

  /** `kill -9` of every node. etcd goes on. */
  kill() {
    return all(this.nodes.map((node) => node.kill()));
  }

  /** Shuts down every node, then starts them all with `set` laid over, and waits to settle. */
  async restart({set} = {}) {
    await all(this.nodes.map((node) => node.shutDown()));
    await all(this.nodes.map((node) => node.restart({set})));
    await this.settled();
  }

  /** Shuts down and removes the data. Fails if a node crashed or did not exit with 0. */
  async stop() {
    try {
      await all(this.nodes.map((node) => node.shutDown()));
    } catch (error) {
      throw this.#withLogs(error);
    } finally {
      await this.etcd?.kill();
      if (process.env.ODEON_KEEP_LOGS) console.error(this.keepLogs());
      this.#network?.close();
      await rm(this.#scratch, {recursive: true, force: true});
    }
  }

  /** Writes all logs, and `files` by name, to a folder that stays. Gives a line that names it. */
  keepLogs(files = {}) {
    const folder = mkdtempSync(join(tmpdir(), 'odeon-logs-'));
    for (const {name, wholeLog} of [...this.nodes, ...this.etcd.members]) {
      if (wholeLog) writeFileSync(join(folder, `${name}.log`), wholeLog);
    }
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return `The cluster's logs are in ${folder}`;
  }

  #withLogs(error, files) {
    return new Error(`${error.message}\n${this.keepLogs(files)}`, {cause: error});
  }

  async #addHost() {
    const name = `n${this.#hosts.length + 1}`;
    const {ip, launcher} = (await this.#network?.addHost()) ?? {ip: '127.0.0.1', launcher: []};
    const tls = this.#network && (await certify(join(this.#scratch, 'certs'), name, ip));
    this.#hosts.push({name, ip, tls, launcher: [...launcher, ...(this.#options.launcher ?? [])]});
    return this.#hosts.at(-1);
  }
}
