import assert from 'node:assert/strict';
import {idsOf, range} from './comments.js';

/**
 * What the clients of one video have been told, to hold against its history after a fault. Every
 * message that they send must be different, and they delete nothing.
 */
export class Ledger {
  /** Comments from 201 answers. */
  acknowledged = [];
  /** Comments from events, in the order in which one resuming viewer got them. */
  delivered = [];

  /** `kept` is the whole history, oldest first, once every write has had its answer. */
  check(kept) {
    assert.deepEqual(idsOf(kept), range(1, kept.length), 'history has a gap');
    const messages = new Set(kept.map((comment) => comment.message));
    assert.equal(messages.size, kept.length, 'a comment is doubled');
    for (const comment of this.acknowledged) {
      assert.deepEqual(kept[comment.id - 1], comment, `acknowledged ${comment.id} is lost`);
    }
    assert.equal(kept.length, this.acknowledged.length, 'a comment was never acknowledged');
    for (const [at, comment] of this.delivered.entries()) {
      assert.deepEqual(kept[at], comment, `delivered ${comment.id} is lost or out of place`);
    }
  }
}
