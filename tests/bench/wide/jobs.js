// Everything that a user can ask of a node. A job is `{name, way, writes, prepare}`. What `prepare`
// does is not timed. It gives the function that is, which gives the size of its answer.

import assert from 'node:assert/strict';
import {ROUTES, TOPICS} from '../../e2e/access/table.js';
import {OURS} from '../../e2e/access/things.js';
import {withToken} from '../../e2e/support/http.js';
import {connect} from '../../e2e/support/socket.js';
import {listen} from '../../e2e/support/sse.js';

const nothing = () => ({});
const sizeOf = ({text, body}) => (text ?? JSON.stringify(body ?? '')).length;

/** Rows as in the table of access, for queries that cost more than the one that it makes. */
const HARDER_QUERIES = Object.entries({
  'GET /comments/{video}': ['pageSize=1000', 'since=1&pageSize=1000'],
  'GET /lots': ['bbox=37,55,38,56', 'bbox=-180,-90,180,90&limit=5000', 'lat=0&lon=0&minFree=500'],
  'GET /problems': ['q=problem+39', 'tag=tag-7&level=easy', 'page=400'],
  'GET /leaderboard/{id}': ['page=1000', 'around=owner'],
  'GET /api/v1/stats': ['sort=bytes&page=5000', 'format=csv'],
}).flatMap(([name, queries]) => queries.map((query) => [name, '', 200, () => ({query}), query]));

export async function routeJobs(server, things) {
  const token = server.token({user: 'owner', roles: ['admin']});
  const clients = {HTTP: withToken(server, token), WebSocket: await connect(server, {token})};
  return [...ROUTES, ...HARDER_QUERIES].flatMap(([name, , status, request = nothing, label]) => {
    const [method, template] = name.split(' ');
    return Object.entries(clients).map(([way, client]) => ({
      name: label ? `${name}?${label}` : name,
      way,
      writes: !['GET', 'HEAD'].includes(method),
      async prepare() {
        things.forgetBackup();
        const {query, body, raw, ...given} = await request(things);
        const filled = template.replace(/\{(\w+)\}/g, (_, parameter) => given[parameter] ?? OURS);
        const path = query ? `${filled}?${query}` : filled;
        const headers = body && {'content-length': Buffer.byteLength(JSON.stringify(body))};
        const sent = way === 'HTTP' ? {body, raw, headers} : {body: body ?? raw};
        return async () => {
          const reply = await client.send(method, path, sent);
          assert.equal(reply.status, status, `${name}: ${JSON.stringify(reply.body)}`);
          return sizeOf(reply);
        };
      },
    }));
  });
}

function firstEvent(stream) {
  const receive = stream.receive.bind(stream);
  return new Promise((resolve) => {
    if (stream.events.length > 0) resolve();
    stream.receive = (event) => resolve(receive(event));
  });
}

/** From a new connection to the first event, which is the oldest that is kept. */
export function streamJobs(server, things) {
  const token = server.token({user: 'owner'});
  const ways = {
    async WebSocket(topic) {
      const socket = await connect(server, {token});
      await firstEvent(await socket.subscribe(topic, 0));
      socket.ws.terminate();
    },
    async SSE(topic) {
      const source = await listen({url: server.url, ca: server.ca}, `${topic}?after=0`, {token});
      await firstEvent(source);
      source.response.destroy();
    },
  };
  return TOPICS.flatMap(([stream, , request = nothing]) =>
    Object.entries(ways).map(([way, watch]) => ({
      name: `The topic ${stream}`,
      way,
      async prepare() {
        const {id = OURS} = await request(things);
        return () => watch(`${stream}/${id}`).then(() => 0);
      },
    })),
  );
}
