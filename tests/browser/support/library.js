// The client library as users get it: fetched from a running server.

import {WebSocket} from 'ws';

export async function importLibrary(server) {
  const source = await (await fetch(`${server.url}/app/odeon.js`)).text();
  return import(`data:text/javascript;base64,${Buffer.from(source).toString('base64')}`);
}

/** A client that is closed when the test ends. With `user`, it has a token for that user. */
export async function connect(t, server, {user, name, roles, ...options} = {}) {
  const {Client} = await importLibrary(server);
  const token = user && server.token({user, name, roles});
  const client = new Client({url: server.url, token, WebSocket, ...options});
  t.after(() => client.close());
  return client;
}

/** Posts `count` numbered comments, pipelined, and gives them as they were stored. */
export function postMany(client, video, count) {
  const post = (_, index) => client.post(`/comments/${video}`, {message: `Comment ${index + 1}`});
  return Promise.all(Array.from({length: count}, post));
}

export function range(first, last) {
  return Array.from({length: last - first + 1}, (_, index) => first + index);
}
