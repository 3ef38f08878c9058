// A real etcd, with a member on each of the given hosts.
import assert from 'node:assert/strict';
import {rm} from 'node:fs/promises';
import * as http from 'node:http';
import * as https from 'node:https';
import {join} from 'node:path';
import {json} from 'node:stream/consumers';
import {tlsOptions} from './certificates.js';
import {freePort} from './ports.js';
import {Program, run} from './program.js';
import {eventually} from './wait.js';

const REQUEST_TIME_MS = 1000;

// A lone member has nobody to wait for. Several keep etcd's own timing, which failover depends on.
const QUICK_ELECTION = {'heartbeat-interval': 20, 'election-timeout': 100};

const toFlags = (values) => Object.entries(values).map(([name, value]) => `--${name}=${value}`);

function tlsFlags({authority, certificate, key}, prefix) {
  return {
    [`${prefix}cert-file`]: certificate,
    [`${prefix}key-file`]: key,
    [`${prefix}trusted-ca-file`]: authority,
    [`${prefix}client-cert-auth`]: true,
  };
}

class Member {
  #earlierLogs = '';
  #program;

  constructor(host, data, [clientPort, peerPort]) {
    const origin = `${host.tls ? 'https' : 'http'}://${host.ip}`;
    this.host = host;
    this.name = `etcd-${host.name}`;
    this.data = data;
    this.url = `${origin}:${clientPort}`;
    this.peerUrl = `${origin}:${peerPort}`;
  }

  get wholeLog() {
    return this.#earlierLogs + (this.#program?.stderr ?? '');
  }

  /** The flags that say which member of which cluster it is. */
  identity(members) {
    return toFlags({
      name: this.name,
      'data-dir': this.data,
      'initial-advertise-peer-urls': this.peerUrl,
      'initial-cluster': members.map(({name, peerUrl}) => `${name}=${peerUrl}`),
    });
  }

  start(members) {
    const {tls, launcher} = this.host;
    const flags = toFlags({
      'listen-client-urls': this.url,
      'advertise-client-urls': this.url,
      'listen-peer-urls': this.peerUrl,
      'pre-vote': true,
      logger: 'zap',
      ...(members.length === 1 && QUICK_ELECTION),
      ...(tls && {...tlsFlags(tls.etcd, ''), ...tlsFlags(tls.etcd, 'peer-')}),
    });
    this.#program ??= new Program([...this.identity(members), ...flags], {
      program: 'etcd',
      launcher,
    });
  }

  async kill() {
    const program = this.#program;
    this.#program = undefined;
    await program?.end('SIGKILL');
    this.#earlierLogs += program?.stderr ?? '';
  }

  /** The answer of its JSON gateway, or nothing if it gives none in time. */
  ask(path, body = {}) {
    if (this.#program?.outcome) throw this.#program.failure('ended by itself');
    const {tls} = this.host;
    const options = {method: 'POST', agent: false, signal: AbortSignal.timeout(REQUEST_TIME_MS)};
    return new Promise((resolve, reject) => {
      (tls ? https : http)
        .request(this.url + path, {...options, ...(tls && tlsOptions(tls.node))}, resolve)
        .on('error', reject)
        .end(JSON.stringify(body));
    })
      .then(json)
      .catch(() => undefined);
  }
}

export class Etcd {
  /** A host is `{name, ip, launcher, tls}`. Nothing runs before `start`. */
  static async on(hosts, folder) {
    const members = [];
    for (const host of hosts) {
      const ports = [await freePort(), await freePort()];
      members.push(new Member(host, join(folder, `etcd-${host.name}`), ports));
    }
    return new Etcd(members);
  }

  constructor(members) {
    this.members = members;
    this.urls = members.map(({url}) => url);
  }

  /** Starts the members that are not running, and waits until each answers a quorum read. */
  async start() {
    for (const member of this.members) member.start(this.members);
    for (const member of this.members) {
      await eventually(member.name, async () => {
        return (await member.ask('/v3/kv/range', {key: btoa('any')}))?.header;
      });
    }
  }

  async kill() {
    await Promise.all(this.members.map((member) => member.kill()));
  }

  /** Kills it, and removes its data. */
  async wipe() {
    await this.kill();
    for (const {data} of this.members) await rm(data, {recursive: true, force: true});
  }

  leader() {
    return eventually("etcd's leader", async () => {
      for (const member of this.members) {
        const status = await member.ask('/v3/maintenance/status');
        if (status?.leader && status.leader === status.header.member_id) return member;
      }
    });
  }

  /** For an etcd without TLS. */
  async saveSnapshot(file) {
    await etcdctl(`--endpoints=${this.urls[0]}`, 'snapshot', 'save', file);
  }

  /** Kills it, and puts the snapshot in place of its data. */
  async restoreSnapshot(file) {
    await this.wipe();
    for (const member of this.members) {
      await etcdctl('snapshot', 'restore', file, ...member.identity(this.members));
    }
  }
}

async function etcdctl(...args) {
  const {code, stderr} = await run(args, {program: 'etcdctl'});
  assert.equal(code, 0, stderr);
}
