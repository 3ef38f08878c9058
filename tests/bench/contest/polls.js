// node polls.js HOST:PORT PATH SECONDS
//
// Every contestant gets PATH every 5 s, with their own token and no ETag. The polls are due at even
// steps, whether or not earlier ones have been answered, and a latency counts from when it was due.
// The first round, in which the server meets each token and connection, is reported apart.

import {once} from 'node:events';
import {connect} from 'node:net';
import {setTimeout as sleep} from 'node:timers/promises';
import {CONTESTANTS, tokenOf, userOf} from './scene.js';

const PER_MS = CONTESTANTS / 5000;
const CONNECTIONS = 10_000;
const PATIENCE_MS = 10_000;

const [address, path, seconds] = process.argv.slice(2);
const [host, port] = address.split(':');
const total = CONTESTANTS + seconds * 1000 * PER_MS;
const latencies = new Float64Array(total).fill(Infinity);
const buffer = Buffer.alloc(1 << 16);
let answered = 0;
let bodyBytes = 0;

const requests = Array.from({length: CONTESTANTS}, (_, number) => {
  const token = tokenOf(userOf(number), [], process.env.ODEON_AUTH_SECRET);
  const target = path.replace('USER', userOf(number));
  return Buffer.from(
    `GET ${target} HTTP/1.1\r\nHost: ${address}\r\nAuthorization: Bearer ${token}\r\n\r\n`,
  );
});

/** It carries the polls `first`, `first + CONNECTIONS` and so on, which are answered in order. */
async function open(first) {
  let poll = first;
  let head = '';
  let lacking = 0;
  function read(size) {
    for (let at = 0; at < size;) {
      if (lacking === 0) {
        const text = head + buffer.latin1Slice(at, Math.min(size, at + 512));
        const end = text.indexOf('\r\n\r\n');
        at += (end < 0 ? text.length : end + 4) - head.length;
        head = end < 0 ? text : '';
        if (end < 0) continue;
        if (!text.startsWith('HTTP/1.1 200')) throw new Error(text);
        bodyBytes += lacking = Number(/Content-Length: (\d+)/.exec(text)[1]);
      }
      const taken = Math.min(lacking, size - at);
      at += taken;
      lacking -= taken;
      if (lacking > 0) return;
      latencies[poll] = performance.now() - start - poll / PER_MS;
      answered++;
      poll += CONNECTIONS;
    }
  }
  const socket = connect({
    host,
    port: Number(port),
    noDelay: true,
    onread: {buffer, callback: read},
  });
  await once(socket, 'connect');
  return socket;
}

const sockets = [];
while (sockets.length < CONNECTIONS) sockets.push(await open(sockets.length));
const before = process.cpuUsage();
const start = performance.now();
for (let sent = 0; answered < total; await sleep(1)) {
  const elapsed = performance.now() - start;
  if (elapsed > total / PER_MS + PATIENCE_MS) break;
  for (; sent < Math.min(total, elapsed * PER_MS); sent++) {
    sockets[sent % CONNECTIONS].write(requests[sent % CONTESTANTS]);
  }
}
const {user, system} = process.cpuUsage(before);
const generatorBusy = (user + system) / 1000 / (performance.now() - start);
const percentile = (values, share) => values.sort()[Math.floor(values.length * share)];
const [firstRound, rest] = [latencies.slice(0, CONTESTANTS), latencies.slice(CONTESTANTS)];
const times = [percentile(firstRound, 0.99), percentile(rest, 0.5), percentile(rest, 0.99)];
console.log(JSON.stringify({total, answered, times, bytes: bodyBytes / answered, generatorBusy}));
for (const socket of sockets) socket.resetAndDestroy();
