// Ten times the usual data, in the very entities that the routes are timed on.

import {OURS, PLAN, PROBLEM} from '../../e2e/access/things.js';
import {connectAs} from '../../e2e/support/socket.js';
import {figure} from '../harness/markdown.js';

export const SIZES = {
  comments: 10_000_000,
  lots: 1_000_000,
  problems: 40_000,
  bookings: 10_000,
  pastes: 1_000_000,
  contestants: 100_000,
};

const LOTS_PER_REQUEST = 200;

/** Sends `message(0)`, `message(1)`... down one WebSocket, and fails if any is refused. */
async function pour(server, what, count, message, inFlight = 1000) {
  const began = performance.now();
  const {ws} = await connectAs(server, 'owner', 'admin');
  ws.removeAllListeners('message');
  await new Promise((resolve, reject) => {
    let [sent, answered] = [0, 0];
    const sendMore = () => {
      ws._socket.cork();
      for (; sent < count && sent < answered + inFlight; sent++) {
        ws.send(JSON.stringify({id: sent, ...message(sent)}));
      }
      ws._socket.uncork();
    };
    ws.on('close', () => reject(new Error(`The connection for ${what} closed`)));
    ws.on('message', (reply) => {
      if (!reply.includes('"status":20')) reject(new Error(`Storing ${what}: ${reply}`));
      if (++answered === count) resolve();
      if (sent - answered <= inFlight / 2) sendMore();
    });
    sendMore();
  });
  ws.terminate();
  const seconds = (performance.now() - began) / 1000;
  console.error(`Stored ${what}: ${figure(count)} requests in ${figure(seconds)} s`);
}

const post = (path, body) => ({method: 'POST', path, body});
const put = (path, body) => ({method: 'PUT', path, body});

/** Evenly over 20 by 10 degrees, with the tests' own lot in the middle. */
function lotNumbered(number) {
  const lon = PLAN.lon - 10 + 20 * ((number * 0.7548776662) % 1);
  const lat = PLAN.lat - 5 + 10 * ((number * 0.569840291) % 1);
  return {id: `lot-${number}`, name: `Car park ${number}`, lat, lon, capacity: 100};
}

export async function fillServices(server) {
  const lots = (at) => {
    const lot = (_, within) => lotNumbered(at * LOTS_PER_REQUEST + within);
    return post('/lots', {items: Array.from({length: LOTS_PER_REQUEST}, lot)});
  };
  const problem = (at) =>
    put(`/problems/p${at}`, {...PROBLEM, title: `Problem ${at}`, tags: [`tag-${at % 100}`]});
  const booking = (at) =>
    at === 0 ? put(`/lots/${OURS}`, PLAN) : post(`/lots/${OURS}/bookings`, {plate: `B${at}`});
  const paste = (at) => post('/api/v1/paste', {paste_contents: `Paste ${at}`});
  const comment = (at) => post(`/comments/${OURS}`, {message: `Comment ${at}`});

  await pour(server, 'lots', SIZES.lots / LOTS_PER_REQUEST, lots, 8);
  await pour(server, 'problems', SIZES.problems, problem, 100);
  await pour(server, 'bookings', 1 + SIZES.bookings, booking);
  await pour(server, 'pastes', SIZES.pastes, paste);
  await pour(server, 'comments', SIZES.comments, comment);
}

export function fillContest(server) {
  const message = (at) =>
    at % 2 === 0
      ? {auth: server.token({user: `user-${at}`})}
      : post(`/competitions/${OURS}/register`);
  return pour(server, 'contestants', 2 * SIZES.contestants, message);
}
