import {randomInt} from 'node:crypto';
import {createServer} from 'node:net';

// Below the kernel's ephemeral range, so that no client takes the port while a server restarts.
const FIRST_PORT = 10_000;
const LAST_PORT = 32_000;

// A port is free until its server has started, and must not be given out again before that.
const given = new Set();

function isFree(port) {
  return new Promise((settle) => {
    const listener = createServer();
    listener.once('error', () => settle(false));
    listener.listen(port, '127.0.0.1', () => listener.close(() => settle(true)));
  });
}

export async function freePort() {
  for (;;) {
    const port = randomInt(FIRST_PORT, LAST_PORT);
    if (given.has(port)) continue;
    given.add(port);
    if (await isFree(port)) return port;
  }
}
