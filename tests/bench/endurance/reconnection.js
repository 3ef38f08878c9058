// A node with a crowd of viewers is killed, and they all come back at the same moment.

import assert from 'node:assert/strict';
import {setTimeout as sleep} from 'node:timers/promises';
import WebSocket from 'ws';
import {post} from '../../e2e/support/comments.js';
import {signedIn} from '../../e2e/support/http.js';
import {eventually} from '../../e2e/support/wait.js';
import {figure} from '../harness/markdown.js';
import {Usage} from '../harness/process.js';
import {startPinned} from './overload.js';

const VIEWERS = 15_000;
const MISSED_COMMENTS = 20;
const PAUSE_BETWEEN_COMMENTS_MS = 500;

class Viewer {
  seq = 0;
  /** Anything but the next event. */
  surprise;
  #ws;

  watch(node) {
    this.#ws = new WebSocket(`ws://${node.address}/ws`, {perMessageDeflate: false});
    const subscribe = {id: 1, subscribe: 'comments/final', after: this.seq};
    this.#ws.on('open', () => this.#ws.send(JSON.stringify(subscribe)));
    this.#ws.on('error', (error) => (this.surprise ??= error.message));
    this.#ws.on('message', (text) => {
      const {status, seq} = JSON.parse(text);
      if (status !== 200 && seq !== ++this.seq) this.surprise ??= `${text}`;
    });
  }

  leave() {
    this.#ws.terminate();
  }
}

export async function measureReconnection({bench}) {
  const node = await startPinned(bench);
  const author = signedIn(node, 'author');
  const viewers = Array.from({length: VIEWERS}, () => new Viewer());
  let last = (await post(author, 'final')).id;
  const allHave = (seq) =>
    eventually(`all viewers to have event ${seq}`, () => {
      assert.equal(viewers.find(({surprise}) => surprise)?.surprise, undefined);
      return viewers.every((viewer) => viewer.seq >= seq);
    });
  for (const viewer of viewers) viewer.watch(node);
  await allHave(last);

  await node.kill();
  await node.restart();
  for (let missed = 0; missed < MISSED_COMMENTS; missed++) last = (await post(author, 'final')).id;
  const began = performance.now();
  for (const viewer of viewers) viewer.watch(node);
  let seconds;
  const resumed = allHave(last).finally(() => (seconds = (performance.now() - began) / 1000));
  for (; seconds === undefined; await Promise.race([resumed, sleep(PAUSE_BETWEEN_COMMENTS_MS)])) {
    last = (await post(author, 'final')).id;
  }
  await allHave(last);

  const usage = new Usage(node.pid);
  const mebibytes = usage.residentBytes('VmHWM') / 2 ** 20;
  const cost = `${figure(usage.cpuSeconds())} s of CPU and ${figure(mebibytes)} MiB`;
  for (const viewer of viewers) viewer.leave();
  await node.stop();
  return (
    `${figure(VIEWERS)} viewers came back at once, each ${MISSED_COMMENTS} comments behind. ` +
    `All had resumed after ${figure(seconds)} s, with no gap or repeat. The node used ${cost}.`
  );
}
