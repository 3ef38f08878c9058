// `scripts/bench tls`: what TLS costs the server, beside the same work in the clear.

import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {createSecureContext} from 'node:tls';
import WebSocket from 'ws';
import {makeCertificate} from '../harness/certificate.js';
import {generate, measure, numberIn} from '../harness/cost.js';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {figure, table} from '../harness/markdown.js';
import {odeonSecret, odeonToken} from '../harness/odeon.js';
import {choose, readOptions, someOf} from '../harness/options.js';
import {PinnedProcess} from '../harness/process.js';

const VIEWERS = 3000;
const COMMENTS = 30;
const OPENING_AT_ONCE = 50;
const TRANSPORTS = [{name: 'plain'}, {name: 'tls'}];

async function start(bench, transport) {
  const {certificate, key} = makeCertificate(bench.scratch);
  const settings = ['services=live', 'limits.rate=false', `data=${join(bench.scratch, transport)}`];
  if (transport === 'tls') settings.push(`tls.certificate=${certificate}`, `tls.key=${key}`);
  const command = [join(bench.programs, 'odeon'), 'serve', '--listen', '127.0.0.1:0'];
  command.push(...settings.flatMap((setting) => ['--set', setting]));
  const server = new PinnedProcess(bench.serverCore, command, {ODEON_AUTH_SECRET: odeonSecret});
  const [readyLine] = await once(server.stdout, 'data');
  const secureContext = createSecureContext({ca: readFileSync(certificate), ecdhCurve: 'X25519'});
  return {server, url: /http\S+/.exec(readyLine)[0], secureContext};
}

/** Sends `message` on a new WebSocket, and gives that once it has the answer. */
async function open({url, secureContext}, message) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, {secureContext});
  await once(socket, 'open');
  socket.send(JSON.stringify({id: 1, ...message}));
  const [answer] = await once(socket, 'message');
  if (JSON.parse(answer).status !== 200) throw new Error(`The answer was ${answer}`);
  return socket;
}

async function measureAll(bench, site) {
  const {server} = site;
  const token = odeonToken(bench);
  const microseconds = async (load) => 1e6 / (await measure(server, load)).perCpuSecond;
  const request = await microseconds(async () => {
    const wrk = ['wrk', '-t1', '-c16', '-d3s', '-H', `Authorization: Bearer ${token}`];
    const output = await generate(bench, [...wrk, `${site.url}/info`]);
    if (output.includes('Non-2xx')) throw new Error(output);
    return numberIn(output, /(\d+) requests in/);
  });

  const viewers = [];
  const before = server.residentBytes();
  const connection = await microseconds(async () => {
    while (viewers.length < VIEWERS) {
      const opening = Array.from({length: OPENING_AT_ONCE}, () =>
        open(site, {subscribe: 'comments/v'}),
      );
      viewers.push(...(await Promise.all(opening)));
    }
    return VIEWERS;
  });
  await sleep(2000);
  const idle = (server.residentBytes() - before) / VIEWERS / 1000;

  // Each comment waits for the one before, so that every event takes a send of its own.
  const poster = await open(site, {auth: token});
  const post = {id: 2, method: 'POST', path: '/comments/v', body: {message: 'x'.repeat(60)}};
  const event = await microseconds(async () => {
    for (let posted = 0; posted < COMMENTS; posted++) {
      poster.send(JSON.stringify(post));
      await Promise.all(viewers.map((viewer) => once(viewer, 'message')));
    }
    return COMMENTS * VIEWERS;
  });
  await server.stop();
  for (const socket of [poster, ...viewers]) socket.terminate();
  return [request, connection, event]
    .map((cost) => `${figure(cost)} µs`)
    .concat(`${figure(idle)} KB`);
}

const options = readOptions('tls', {transport: someOf(TRANSPORTS)});
const bench = setUpBench(resolve(options.programs));
const rows = [];
for (const {name} of choose(TRANSPORTS, options.transport)) {
  rows.push([name, ...(await measureAll(bench, await start(bench, name)))]);
}
const header = ['', 'A request', 'A new viewer', 'An event sent', 'An idle viewer'];
console.log(`${table(header, rows)}\n\n${describeMachine(bench)}`);
