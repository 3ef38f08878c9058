// Three NATS servers on the servers' core, with one stream of three replicas on file.

import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {connect} from 'node:net';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {freePort} from '../../e2e/support/ports.js';
import {eventually} from '../../e2e/support/wait.js';
import {PinnedProcess} from '../harness/process.js';

const NATS = '/usr/sbin/nats-server';
const STREAM = {name: 'comments', subjects: ['comments.*'], storage: 'file', num_replicas: 3};
const REQUEST_TIME_MS = 500;

/** Gives `use` the `servers`, and as `addresses` that of the stream's leader. */
export async function withJetStream({bench}, use) {
  const folder = mkdtempSync(join(bench.scratch, 'jetstream-'));
  const members = [];
  for (const name of ['a', 'b', 'c']) {
    const [port, route, websocket] = [await freePort(), await freePort(), await freePort()];
    members.push({name, port, route, websocket, store: join(folder, name)});
  }
  const routes = JSON.stringify(members.map(({route}) => `nats://127.0.0.1:${route}`));
  const template = readFileSync(new URL('nats.conf', import.meta.url), 'utf8');
  const servers = members.map((member) => {
    const [config, values] = [`${member.store}.conf`, {...member, routes}];
    writeFileSync(
      config,
      template.replace(/@(\w+)@/g, (_, key) => values[key.toLowerCase()]),
    );
    const process = new PinnedProcess(bench.serverCore, [NATS, '-c', config]);
    return {name: member.name, process, address: `127.0.0.1:${member.websocket}`};
  });

  try {
    const leader = await createStream(members[0].port);
    return await use({servers, addresses: [servers.find(({name}) => name === leader).address]});
  } finally {
    await Promise.all(servers.map(({process}) => process.stop()));
    rmSync(folder, {recursive: true});
  }
}

/** Gives the name of its leader, once both other replicas are current. */
async function createStream(port) {
  await eventually('JetStream to make a stream', async () => {
    return (await ask(port, `$JS.API.STREAM.CREATE.${STREAM.name}`, JSON.stringify(STREAM)))
      ?.config;
  });
  return eventually("the stream's replicas", async () => {
    const {cluster} = (await ask(port, `$JS.API.STREAM.INFO.${STREAM.name}`)) ?? {};
    return cluster?.replicas?.filter(({current}) => current).length === 2 && cluster.leader;
  });
}

/** The answer to one request, or nothing if there is none in time. */
function ask(port, subject, body = '') {
  const socket = connect({port, host: '127.0.0.1', timeout: REQUEST_TIME_MS});
  socket.write('CONNECT {"verbose":false}\r\nSUB answer 1\r\n');
  socket.write(`PUB ${subject} answer ${body.length}\r\n${body}\r\n`);
  return new Promise((settle) => {
    const lines = createInterface({input: socket});
    lines.on('line', (line) => line.startsWith('{') && settle(JSON.parse(line)));
    lines.on('error', () => settle(undefined));
    socket.on('timeout', () => settle(undefined));
  }).finally(() => socket.destroy());
}
