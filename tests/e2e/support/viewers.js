// The two ways to watch a topic, behind one interface, for tests that hold for both.
import {anonymous} from './http.js';
import {connect} from './socket.js';
import {listen} from './sse.js';

const withAfter = (topic, after) => (after === undefined ? topic : `${topic}?after=${after}`);

/**
 * `watch` gives a `Stream` on a connection of its own. That can `drop()` without a goodbye, and
 * `stall()` and `resume()` its reading. `refusal` gives the reply to a watch that must fail.
 */
export const TRANSPORTS = [
  {
    name: 'WebSocket',
    async watch(server, topic, {after, token} = {}) {
      const socket = await connect(server, {token});
      return Object.assign(await socket.subscribe(topic, after), {
        drop: () => socket.ws.terminate(),
        stall: () => socket.ws.pause(),
        resume: () => socket.ws.resume(),
      });
    },
    async refusal(server, topic, {after} = {}) {
      return (await connect(server)).ask({subscribe: topic, after});
    },
  },
  {
    name: 'SSE',
    async watch(server, topic, {after, token} = {}) {
      const source = await listen(server, withAfter(topic, after), {token});
      return Object.assign(source, {
        drop: () => source.response.destroy(),
        stall: () => source.response.pause(),
        resume: () => source.response.resume(),
      });
    },
    refusal(server, topic, {after} = {}) {
      return anonymous(server).get(`/events/${withAfter(topic, after)}`);
    },
  },
];

export const watch = TRANSPORTS[0].watch;

/** One viewer for each transport. */
export const watchBothWays = (server, topic, options) =>
  Promise.all(TRANSPORTS.map((transport) => transport.watch(server, topic, options)));
