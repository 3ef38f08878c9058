import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {LARGEST_MESSAGE, postMany, range} from '../support/comments.js';
import {testNode} from '../support/fixtures.js';
import {connectAs} from '../support/socket.js';
import {TRANSPORTS, watch, watchBothWays} from '../support/viewers.js';

const MIB = 1024 * 1024;
const COMMENTS_IN_A_MIB = 128;
const TOPIC = 'comments/video';

// Each test brings one of these within reach.
const LAX = {
  'limits.lag': '1GiB',
  'limits.stall_time': '1h',
  'limits.idle_time': '1h',
  'memory.buffers': '1GiB',
};

/** A video with one viewer who keeps up, and `pairs` of each transport who stop reading. */
async function stalledVideo(t, set, pairs) {
  const node = await testNode(t, {set: {...LAX, ...set}});
  const author = await connectAs(node, 'author');
  const [healthy, counter] = [await watch(node, TOPIC), await watch(node, 'viewers/video')];
  const stalled = (await Promise.all(range(1, pairs).map(() => watchBothWays(node, TOPIC)))).flat();
  await counter.showing({count: 1 + stalled.length});
  stalled.forEach((viewer) => viewer.stall());

  const video = {node, counter, stalled, last: 0};
  // Posts no faster than the healthy viewer reads, so it would hang if that one were held up.
  video.pour = async (mebibytes) => {
    for (let half = 0; half < 2 * mebibytes; half++) {
      const comments = await postMany(author, 'video', COMMENTS_IN_A_MIB / 2, LARGEST_MESSAGE);
      const events = await healthy.through(comments.at(-1).id);
      assert.deepEqual(healthy.seqs, range(video.last + 1, video.last + comments.length));
      video.last += healthy.events.splice(0, events.length).length;
    }
  };
  return video;
}

describe('a viewer who stops reading', () => {
  for (const [key, value] of [
    ['limits.lag', '2MiB'],
    ['limits.stall_time', '2s'],
    ['memory.buffers', '4MiB'],
  ]) {
    it(`holds up nobody, is disconnected by ${key}, and resumes with no loss`, async (t) => {
      const video = await stalledVideo(t, {[key]: value}, 1);
      await video.pour(16); // Well over the limit and what the kernel buffers together.
      await video.counter.showing({count: 1});

      for (const [at, viewer] of video.stalled.entries()) {
        viewer.resume();
        await viewer.ended();
        const after = viewer.latest?.seq ?? 0;
        const resumed = await TRANSPORTS[at].watch(video.node, TOPIC, {after});
        await resumed.through(video.last);
        assert.deepEqual([...viewer.seqs, ...resumed.seqs], range(1, video.last));
      }
    });
  }

  it('catches up on the same connection if it stays within the limits', async (t) => {
    const video = await stalledVideo(t, {}, 1);
    await video.pour(10);
    for (const viewer of video.stalled) {
      viewer.resume();
      await viewer.through(video.last);
      assert.deepEqual(viewer.seqs, range(1, video.last));
    }
  });
});

const skip = process.env.ODEON_SANITIZED && 'AddressSanitizer keeps what is freed';

describe("the server's resident memory", {skip}, () => {
  // Less than one memtable, so that storage takes the same in each run.
  const POURED_MIB = 24;

  async function growthMib(node, action) {
    const before = await node.residentBytes();
    await action();
    return ((await node.residentBytes()) - before) / MIB;
  }

  /** How much more it grows under the same comments with 32 stalled viewers than with none. */
  async function costOfStallingMib(t, set) {
    const growth = [];
    for (const pairs of [0, 16]) {
      const video = await stalledVideo(t, set, pairs);
      growth.push(await growthMib(video.node, () => video.pour(POURED_MIB)));
    }
    return growth[1] - growth[0];
  }

  it('holds one backlog for each protocol, however many viewers stall', async (t) => {
    const cost = await costOfStallingMib(t, {});
    assert.ok(cost < 6 * POURED_MIB, `stalled viewers cost ${cost} MiB`);
  });

  it('stops growing for stalled viewers at limits.lag', async (t) => {
    const cost = await costOfStallingMib(t, {'limits.lag': '1MiB'});
    assert.ok(cost < POURED_MIB, `stalled viewers cost ${cost} MiB`);
  });

  it('does not take in a history that viewers ask for and do not read', async (t) => {
    const {node, pour} = await stalledVideo(t, {}, 0);
    await pour(POURED_MIB);
    const cost = await growthMib(node, async () => {
      for (const transport of range(1, 16).flatMap(() => TRANSPORTS)) {
        (await transport.watch(node, TOPIC, {after: 0})).stall();
      }
      // The stalled replays have had at least as long as this whole one takes.
      await (await watch(node, TOPIC, {after: 0})).take(POURED_MIB * COMMENTS_IN_A_MIB);
    });
    assert.ok(cost < 2 * POURED_MIB, `stalled replays cost ${cost} MiB`);
  });
});
