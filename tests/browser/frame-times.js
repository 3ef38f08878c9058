// Measures the live page's frames while 1,000 comments a second arrive. Not a test: it prints.
//
//   node tests/browser/frame-times.js

import {setTimeout as delay} from 'node:timers/promises';
import {startServer} from '../e2e/support/server.js';
import {launchBrowser, LivePage} from './support/browser.js';
import {connect} from './support/library.js';

const RATE = 1000;
const SECONDS = 10;
const VIEWPORT = {width: 1280, height: 800};

/** Open loop: each comment is sent when it is due, whatever has been answered. */
async function pour(client) {
  const posts = [];
  const start = performance.now();
  while (posts.length < RATE * SECONDS) {
    while (posts.length < ((performance.now() - start) * RATE) / 1000) {
      const message = `Comment ${posts.length}, ${'and some more words '.repeat(posts.length % 6)}`;
      posts.push(client.post('/comments/frames', {message}));
    }
    await delay(1);
  }
  await Promise.all(posts);
}

/** Runs in the page, and gives the milliseconds between frames. */
async function recordFrames(seconds) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [await nextFrame()];
  while (times.at(-1) - times[0] < seconds * 1000) times.push(await nextFrame());
  return times.slice(1).map((time, index) => time - times[index]);
}

/** The processor time that the page's main thread has used so far. */
async function busySeconds(devTools) {
  const {metrics} = await devTools.send('Performance.getMetrics');
  return metrics.find(({name}) => name === 'ThreadTime').value;
}

async function measure(name, live, client) {
  const devTools = await live.page.context().newCDPSession(live.page);
  await devTools.send('Performance.enable');
  const busyBefore = await busySeconds(devTools);
  const [gaps] = await Promise.all([live.page.evaluate(recordFrames, SECONDS), pour(client)]);
  const busy = Math.round((100 * ((await busySeconds(devTools)) - busyBefore)) / SECONDS);
  gaps.sort((a, b) => a - b);
  const at = (fraction) => gaps[Math.floor((gaps.length - 1) * fraction)].toFixed(1);
  const perSecond = (gaps.length / SECONDS).toFixed(1);
  const rows = (await live.ids()).length;
  console.log(
    `${name}: ${perSecond} frames/s, between frames p50 ${at(0.5)} ms, p99 ${at(0.99)} ms, ` +
      `longest ${at(1)} ms, main thread ${busy}% busy, ${rows} rows`,
  );
}

const server = await startServer();
const cleanups = [() => server.stop()];
try {
  const browser = await launchBrowser();
  cleanups.push(() => browser.close());
  const scope = {after: (cleanup) => cleanups.push(cleanup)};
  const client = await connect(scope, server, {user: 'poster'});
  const live = await LivePage.open(await browser.newPage({viewport: VIEWPORT}), server, 'frames');
  await measure('Following', live, client);
  await live.view(1000);
  await measure('Reading history', live, client);
} finally {
  for (const cleanup of cleanups.reverse()) await cleanup();
}
