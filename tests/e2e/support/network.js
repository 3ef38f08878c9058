// Hosts that a test can cut off from each other: network namespaces on one bridge. It all lives in
// a user and a network namespace of the test's own, so it needs no privileges, reaches nothing
// outside, and vanishes with the test.
import {execFileSync, spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {readlinkSync} from 'node:fs';
import {within} from './wait.js';

const UNSHARE = ['--user', '--map-root-user', '--net'];
const env = {...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin`};

const namespace = () => readlinkSync('/proc/self/ns/net');
const isInOwnNetwork = () => (process.env.ODEON_OUTER_NETWORK ?? namespace()) !== namespace();

function feed([command, ...args], lines) {
  execFileSync(command, args, {env, input: `${lines.join('\n')}\n`});
}

const ip = (lines, launcher = []) => feed([...launcher, 'ip', '-batch', '-'], lines);
const nft = (lines) => feed(['nft', '--file', '-'], lines);

/**
 * Runs this script again in a network of its own, and exits as that does. Call it before declaring
 * any test. It returns false in the new process, or else the reason why there can be none. With
 * `keepsUser`, which needs root, there is no user namespace.
 */
export function enterOwnNetwork({keepsUser = false} = {}) {
  const flags = keepsUser ? ['--net'] : UNSHARE;
  if (isInOwnNetwork()) {
    ip(['link set lo up']);
    return false;
  }
  if (spawnSync('unshare', [...flags, 'true']).status !== 0) {
    return 'this machine allows no network in a user namespace';
  }
  const script = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const {status} = spawnSync('unshare', [...flags, 'setpriv', '--pdeathsig', 'TERM', ...script], {
    env: {...process.env, ODEON_OUTER_NETWORK: namespace()},
    stdio: 'inherit',
  });
  process.exit(status ?? 1);
}

let networks = 0;

/** The test itself is on the bridge too, and always reaches every host. */
export class Network {
  #name = `net${++networks}`;
  subnet = `10.77.${networks}`;
  #holders = [];

  constructor() {
    if (!isInOwnNetwork()) throw new Error('call enterOwnNetwork() at the top of the test file');
    ip([
      `link add name ${this.#name} type bridge`,
      `address add ${this.subnet}.254/24 dev ${this.#name}`,
      `link set ${this.#name} up`,
    ]);
    nft([
      `add table bridge ${this.#name}`,
      `add chain bridge ${this.#name} cuts { type filter hook forward priority 0; }`,
    ]);
  }

  /** Gives the host's `ip`, and the `launcher` that runs a program on it. */
  async addHost() {
    const holder = spawn('unshare', ['--net', 'sh', '-c', 'echo made && read line'], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const number = this.#holders.push(holder);
    await within('a network namespace', once(holder.stdout, 'data'));

    const link = `${this.#name}host${number}`;
    const address = `${this.subnet}.${number}`;
    const launcher = ['nsenter', `--target=${holder.pid}`, '--net'];
    ip([
      `link add name ${link} type veth peer name eth0 netns ${holder.pid}`,
      `link set ${link} master ${this.#name} up`,
    ]);
    ip([`address add ${address}/24 dev eth0`, 'link set eth0 up', 'link set lo up'], launcher);
    return {ip: address, launcher};
  }

  /** Silently drops all packets between `host` and `others`. With `oneWay`, only those it sends. */
  cut(host, others, {oneWay = false} = {}) {
    const drop = (from, to) =>
      `add rule bridge ${this.#name} cuts ip saddr ${from.ip} ip daddr ${to.ip} drop`;
    nft(others.flatMap((other) => [drop(host, other), ...(oneWay ? [] : [drop(other, host)])]));
  }

  heal() {
    nft([`flush chain bridge ${this.#name} cuts`]);
  }

  close() {
    for (const holder of this.#holders) holder.stdin.end();
  }
}
