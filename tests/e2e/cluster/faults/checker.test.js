import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {testNode} from '../../support/fixtures.js';
import {seededRandom} from '../../support/random.js';
import {checkCopy, checkRecord} from './checker.js';
import {Workload} from './workload.js';

const [node, video] = [{name: 'n1'}, 'video'];

function soundRecord() {
  const kept = [...'abcd'].map((message, at) => ({id: at + 1, message}));
  const during = (start, end, fields) => ({node, video, start, end, ...fields});
  return {
    comments: [
      during(1, 2, {message: 'a', outcome: 'acknowledged', answer: kept[0]}),
      during(3, 4, {message: 'b', outcome: 'pending'}),
      during(7, 8, {message: 'c', outcome: 'acknowledged', answer: kept[2]}),
      during(5, 6, {message: 'd', outcome: 'unknown'}),
      during(5, 6, {message: 'e', outcome: 'unknown'}),
      during(5, 6, {message: 'f', outcome: 'refused'}),
      during(5, 6, {message: 'g', outcome: 'pending', mayBeLost: true}),
    ],
    mutes: [
      {video, user: 'x', outcome: 'acknowledged'},
      {video, user: 'y', outcome: 'refused'},
    ],
    reads: [
      during(5, 6, {newest: kept[0]}),
      during(9, 10, {newest: kept[3]}),
      during(11, 12, {newest: undefined, stale: true}),
    ],
    viewers: [{node, video, seen: [...kept], cutOff: []}],
    surprises: [],
    kept: {video: {comments: kept, muted: ['x']}},
  };
}

// Each is the complaint, and a change to a sound record that must bring it.
const PLANTED = [
  [/no fault excuses/, ({surprises}) => surprises.push('500')],
  [/has a gap/, ({kept}) => kept.video.comments.shift()],
  [/never sent/, ({kept}) => kept.video.comments.push({id: 5, message: 'z'})],
  [/doubled/, ({kept}) => kept.video.comments.push({id: 5, message: 'b'})],
  [/acknowledged comment is lost/, ({kept}) => kept.video.comments.splice(2)],
  [/refused comment was kept/, ({kept}) => kept.video.comments.push({id: 5, message: 'f'})],
  [/pending comment is lost/, ({comments}) => (comments[6].mayBeLost = false)],
  [/acknowledged mute is lost/, ({kept}) => kept.video.muted.pop()],
  [/refused mute was kept/, ({kept}) => kept.video.muted.push('y')],
  [/showed a comment that was not kept/, ({reads}) => (reads[2].newest = {id: 4, message: 'e'})],
  // A read misses an acknowledged write; goes back on an earlier read; sees a write yet to be sent.
  [/not linearizable/, ({reads}) => (reads[0].newest = undefined)],
  [/not linearizable/, ({reads}) => reads.push({...reads[2], stale: false, newest: comment(3)})],
  [/not linearizable/, ({reads}) => (reads[0].newest = comment(3))],
  // A write is put before one that had been acknowledged when it was sent.
  [/not linearizable/, ({comments}) => Object.assign(comments[2], {start: 0, end: 0.5})],
  [/overtaken/, ({comments}) => (comments[3].outcome = 'pending')],
  [/was disconnected/, ({viewers}) => viewers[0].cutOff.push('closed')],
  [/saw the wrong comment/, ({viewers}) => viewers[0].seen.splice(1, 1)],
  [/saw the wrong comment/, ({viewers}) => viewers[0].seen.push(comment(4))],
  [/saw 3 of 4/, ({viewers}) => viewers[0].seen.pop()],
];

const comment = (id) => soundRecord().kept.video.comments[id - 1];

describe('the checker of the fault tests', () => {
  it('passes a sound record, and catches each planted fault', () => {
    checkRecord(soundRecord());
    for (const [complaint, plant] of PLANTED) {
      const record = soundRecord();
      plant(record);
      assert.throws(() => checkRecord(record), complaint, `it missed ${plant}`);
    }
  });

  it('catches a copy that is short or differs', () => {
    const kept = [1, 2].map(comment);
    checkCopy(node, [1, 2, 3].map(comment), kept);
    assert.throws(() => checkCopy(node, [1].map(comment), kept), /n1 disagrees/);
    assert.throws(() => checkCopy(node, [1, 3].map(comment), kept), /n1 disagrees/);
  });

  it('passes a real server that crashes, and fails it once it has lost its disk', async (t) => {
    const nodes = [await testNode(t)];
    const recordOf = async (inflict) => {
      const load = new Workload(nodes, seededRandom(t));
      t.after(() => load.close());
      await load.progress(nodes);
      await inflict();
      await nodes[0].restart();
      await load.progress(nodes);
      await load.quiet();
      load.dismissViewers();
      return load.record();
    };
    checkRecord(await recordOf(() => nodes[0].kill()));
    const afterLoss = await recordOf(() => nodes[0].wipe());
    assert.throws(() => checkRecord(afterLoss), /acknowledged comment is lost/);
  });
});
