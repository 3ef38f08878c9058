// Runs the files of docs/deploy.md as they are printed there, but for their folders and subnet.
import assert from 'node:assert/strict';
import {mkdir, readFile, symlink, writeFile} from 'node:fs/promises';
import {get} from 'node:https';
import {join} from 'node:path';
import {it} from 'node:test';
import {certify, tlsOptions} from '../support/certificates.js';
import {eventOf, post, range} from '../support/comments.js';
import {expectStatus} from '../support/expect.js';
import {testFolder} from '../support/fixtures.js';
import {anonymous, readReply, withToken} from '../support/http.js';
import {enterOwnNetwork, Network} from '../support/network.js';
import {Program, REPOSITORY, run} from '../support/program.js';
import {connect} from '../support/socket.js';
import {makeToken} from '../support/tokens.js';
import {eventually} from '../support/wait.js';

const skip = enterOwnNetwork();

const GUIDE = await readFile(join(REPOSITORY, 'docs/deploy.md'), 'utf8');
const VIDEOS = range(1, 12).map((n) => `video-${n}`);

/** Three hosts and a proxy, whose files are all in one folder. */
class Site {
  hosts = [];
  #programs = [];

  async build(t) {
    const network = new Network();
    t.after(async () => {
      await Promise.all(this.#programs.map((program) => program.end('SIGKILL')));
      network.close();
    });
    this.folder = await testFolder(t);
    this.subnet = network.subnet;
    for (const name of ['n1', 'n2', 'n3']) {
      const host = {name, ...(await network.addHost())};
      await certify(this.folder, name, host.ip);
      this.hosts.push({...host, url: `http://${host.ip}:8080`});
    }
    const {node} = await certify(join(this.folder, 'public'), 'site', `${this.subnet}.254`);
    for (const file of ['site.pem', 'site.key']) {
      await symlink(join(this.folder, 'public', file), join(this.folder, file));
    }
    this.proxy = {url: `https://${this.subnet}.254`, ca: tlsOptions(node).ca};
    return this;
  }

  /** The file that the guide gives for `path`, as it says to change it for `host`. */
  file(path, {name, ip} = this.hosts[0]) {
    const [, text] = new RegExp(`^# ${path}\n([^]*?)^\`\`\``, 'm').exec(GUIDE);
    const forHost = (line) =>
      line.includes('10.0.0.3')
        ? line
        : line.replace(/\bn1\b/, name).replace('10.0.0.1:', `${ip}:`);
    return text
      .replace(/^(?!\s*server ).*$/gm, forHost)
      .replaceAll('10.0.0.', `${this.subnet}.`)
      .replace(/\/etc\/\w+|\/var\/lib/g, (top) =>
        join(this.folder, top === '/var/lib' ? name : ''),
      );
  }

  async startHost(host) {
    await mkdir(join(this.folder, host.name));
    const variables = [...this.file('/etc/default/etcd', host).matchAll(/^(\w+)=(.*)$/gm)];
    const env = Object.fromEntries(variables.map(([, name, value]) => [name, value]));
    this.#start([], {program: 'etcd', env, launcher: host.launcher});

    const config = join(this.folder, `${host.name}.toml`);
    await writeFile(config, this.file('/etc/odeon/odeon.toml', host));
    const found = host.name === 'n1' ? ['--found'] : [];
    host.odeon = this.#start(['serve', '--config', config, ...found], {launcher: host.launcher});
    await host.odeon.ready();
  }

  // Its one addition is a header that names the node.
  async startProxy() {
    const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
    const config = `daemon off; master_process off; user root; pid nginx.pid; events {}
      http {
        access_log off;
        ${folders.map((name) => `${name}_temp_path ${name};`).join(' ')}
        add_header X-Node $upstream_addr always;
        ${this.file('/etc/nginx/conf.d/odeon.conf')}
      }`;
    await writeFile(join(this.folder, 'nginx.conf'), config);
    const args = ['-e', 'stderr', '-p', this.folder, '-c', 'nginx.conf'];
    const nginx = this.#start(args, {program: '/usr/sbin/nginx'});
    await eventually('nginx', () => {
      if (nginx.outcome) throw nginx.failure('did not start');
      return this.open('/healthz').then(readReply, () => false);
    });
  }

  open(path) {
    return new Promise((resolve, reject) => {
      get(this.proxy.url + path, {ca: this.proxy.ca, agent: false}, resolve).on('error', reject);
    });
  }

  /** The address of the node that answers a GET of `path`. */
  async nodeFor(path) {
    const response = await this.open(path);
    response.destroy();
    assert.equal(response.statusCode, 200, path);
    return response.headers['x-node'].split(', ').at(-1);
  }

  #start(args, options) {
    this.#programs.push(new Program(args, options));
    return this.#programs.at(-1);
  }
}

const nodesFor = (site) => Promise.all(VIDEOS.map((video) => site.nodeFor(`/comments/${video}`)));

async function expectOneNodeFor(site, video, node) {
  const {proxy} = site;
  assert.equal(await site.nodeFor(`/events/comments/${video}`), node);
  assert.equal(await site.nodeFor(`/events/viewers/${video}`), node);
  assert.equal(await site.nodeFor(`/info?video=${video}`), node);
  const options = {ca: proxy.ca, origin: proxy.url, token: makeToken()};
  const socket = await connect(proxy, {path: `/ws?video=${video}`, ...options});
  const viewer = await socket.subscribe(`comments/${video}`);
  const comment = await post(socket, video);
  assert.deepEqual(await viewer.take(1), [eventOf(comment)]);
}

it("the guide's three hosts serve behind nginx, which hashes by video", {skip}, async (t) => {
  const site = await new Site().build(t);
  await Promise.all(site.hosts.map((host) => site.startHost(host)));
  const [first, , last] = site.hosts;
  const token = makeToken({roles: ['admin']});
  await eventually('the cluster to settle', async () => {
    const {settled, nodes} = (await withToken(first, token).get('/admin/cluster')).body;
    return settled && nodes.length === 3;
  });
  expectStatus(await anonymous(last).get('/readyz'), 200);
  const env = {ODEON_URL: first.url, ODEON_TOKEN: token};
  assert.match((await run(['console', 'nodes'], {env})).stdout, /^n3 +rack-of-n3 /m);

  await site.startProxy();
  const before = await nodesFor(site);
  assert.equal(new Set(before).size, 3);
  for (const [at, video] of VIDEOS.entries()) await expectOneNodeFor(site, video, before[at]);

  await last.odeon.end('SIGKILL');
  const moved = (await nodesFor(site)).map((node, at) => node !== before[at]);
  assert.deepEqual(
    moved,
    before.map((node) => node === `${last.ip}:8080`),
  );
});
