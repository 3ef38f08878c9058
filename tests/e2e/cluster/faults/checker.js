// Holds what clients were told against what the server has kept. A record has:
//
// - `comments`: `{node, video, start, end, message, outcome, answer}`. No two messages are alike.
//   `outcome` is `acknowledged`, `pending`, `refused` or `unknown`. `isRetried` marks one that was
//   sent more than once, and `mayBeLost` one whose node has since lost its disk.
// - `mutes`: `{video, user, outcome}`.
// - `reads`: `{node, video, start, end, newest, stale}`, each of a video's newest comment.
// - `viewers`: `{node, video, seen, cutOff}`. `cutOff` lists the ends of its streams that no
//   restart of its node explains.
// - `surprises`: answers that no fault excuses.
// - `kept`: for each video, its `comments` from the oldest, and the users that are `muted`.
import assert from 'node:assert/strict';
import {isDeepStrictEqual} from 'node:util';

const show = (thing) =>
  JSON.stringify(thing, (key, value) => (key === 'node' ? value.name : value));

function ensure(holds, rule, ...evidence) {
  if (!holds) assert.fail([rule, ...evidence.map(show)].join('\n  '));
}

export function checkRecord(record) {
  ensure(record.surprises.length === 0, 'a request had an answer that no fault excuses', [
    ...new Set(record.surprises.slice(0, 10)),
  ]);
  for (const [video, kept] of Object.entries(record.kept)) {
    const only = (list) => list.filter((item) => item.video === video);
    const written = checkComments(only(record.comments), kept.comments);
    checkMutes(only(record.mutes), new Set(kept.muted));
    checkOrder(written, checkReads(only(record.reads), kept.comments));
    checkPendingOrder(written);
    for (const viewer of only(record.viewers)) checkViewer(viewer, kept.comments);
  }
}

/** Gives those that were kept, each with its `id`. */
function checkComments(comments, kept) {
  const sent = new Set(comments.map(({message}) => message));
  const byMessage = new Map();
  for (const [at, comment] of kept.entries()) {
    ensure(comment.id === at + 1, 'history has a gap', comment);
    ensure(sent.has(comment.message), 'a comment was never sent', comment);
    ensure(!byMessage.has(comment.message), 'a comment is doubled', comment);
    byMessage.set(comment.message, comment);
  }
  for (const comment of comments) {
    const {outcome, answer, mayBeLost} = comment;
    const found = byMessage.get(comment.message);
    if (outcome === 'acknowledged') {
      ensure(isDeepStrictEqual(found, answer), 'an acknowledged comment is lost', comment, found);
    }
    ensure(outcome !== 'refused' || !found, 'a refused comment was kept', comment);
    ensure(outcome !== 'pending' || found || mayBeLost, 'a pending comment is lost', comment);
  }
  return comments
    .filter(({message}) => byMessage.has(message))
    .map((comment) => ({...comment, id: byMessage.get(comment.message).id}));
}

function checkMutes(mutes, muted) {
  for (const mute of mutes) {
    const isKept = muted.has(mute.user);
    ensure(mute.outcome !== 'acknowledged' || isKept, 'an acknowledged mute is lost', mute);
    ensure(mute.outcome !== 'refused' || !isKept, 'a refused mute was kept', mute);
  }
}

/** Even a stale read shows only what was committed. Gives the others, with the `id` they saw. */
function checkReads(reads, kept) {
  for (const read of reads.filter(({newest}) => newest)) {
    const isKept = isDeepStrictEqual(read.newest, kept[read.newest.id - 1]);
    ensure(isKept, 'a read showed a comment that was not kept', read);
  }
  return reads.filter(({stale}) => !stale).map((read) => ({...read, id: read.newest?.id ?? 0}));
}

// The ids give the only order that could explain the answers: each write, and then the reads that
// saw it as the newest. So they are linearizable if nothing in that order ended before something
// earlier in it began. A write that was not acknowledged may take effect at any later time.
function checkOrder(writes, reads) {
  const place = (operation) => operation.id + ('message' in operation ? 0 : 0.5);
  const hasEnded = ({outcome = 'acknowledged'}) => outcome === 'acknowledged';
  const inOrder = [...writes, ...reads].sort((a, b) => place(a) - place(b) || a.start - b.start);
  let lastToStart = {start: -Infinity};
  for (const operation of inOrder) {
    const isTooEarly = hasEnded(operation) && operation.end < lastToStart.start;
    ensure(!isTooEarly, 'not linearizable: the second ended first', lastToStart, operation);
    if (operation.start > lastToStart.start) lastToStart = operation;
  }
}

// What a node is sent after it has left a write pending queues behind that.
function checkPendingOrder(writes) {
  const lastToStart = new Map();
  for (const write of writes.filter(({isRetried}) => !isRetried).sort((a, b) => a.id - b.id)) {
    const ahead = lastToStart.get(write.node) ?? write;
    const isOvertaken = write.outcome === 'pending' && !write.mayBeLost && write.end < ahead.start;
    ensure(!isOvertaken, 'a pending comment was overtaken', write, ahead);
    if (write.start >= ahead.start) lastToStart.set(write.node, write);
  }
}

function checkViewer({seen, ...viewer}, kept) {
  ensure(viewer.cutOff.length === 0, 'a viewer on a running node was disconnected', viewer);
  for (const [at, comment] of seen.entries()) {
    ensure(isDeepStrictEqual(comment, kept[at]), 'a viewer saw the wrong comment', viewer, comment);
  }
  ensure(seen.length === kept.length, `a viewer saw ${seen.length} of ${kept.length}`, viewer);
}

/** `copy` is what `node` has of a video on its own disk. It may go on past `kept`. */
export function checkCopy(node, copy, kept) {
  for (const [at, comment] of kept.entries()) {
    ensure(isDeepStrictEqual(copy[at], comment), `${node.name} disagrees`, copy[at], comment);
  }
}
