// The part of a video's comments that the page holds. It has no I/O and no DOM.
//
// `rows` is what is shown: a run of comments with none missing, oldest first, of bounded length.
// It is attached while it reaches the newest comment. A reader who stays back in history lets it
// come loose; the newest comments are then kept aside in `tail`, to which it can attach again.

import type {Comment, Page} from './video';

export const LIVE_ROWS = 100;
export const MAX_ROWS = 300;

export class Timeline {
  rows: Comment[];
  /** Where the page before `rows` starts, or null if `rows` begins with the first comment. */
  olderCursor: number | null;
  /** Where the page after `rows` starts, or null while attached. */
  newerCursor: number | null = null;
  /** The reader is at the newest comment, and moves along with it. Implies attached. */
  following = true;
  /** Comments that have come since the reader stopped following. */
  unseen = 0;
  /** The newest comment that the stream has reached. */
  newestId: number;

  /** Every comment after `#tailAfter`. */
  #tail: Comment[];
  #tailAfter: number;

  /** Starts from the newest page of history. The stream must go on from `newestId`. */
  constructor({items, nextCursor}: Page<Comment>) {
    this.rows = [...items].reverse();
    this.olderCursor = nextCursor;
    this.newestId = items[0]?.id ?? 0;
    this.#tail = [...this.rows];
    this.#tailAfter = nextCursor === null ? 0 : nextCursor - 1;
  }

  add(comment: Comment): void {
    this.newestId = comment.id;
    this.#tail.push(comment);
    if (this.#tail.length > LIVE_ROWS) this.#tailAfter = this.#tail.shift()!.id;
    if (!this.following) this.unseen += 1;
    if (this.newerCursor !== null) return;

    this.rows.push(comment);
    if (this.following) this.#dropOldest(LIVE_ROWS);
    else this.#dropNewest();
  }

  remove(id: number): void {
    this.rows = this.rows.filter((comment) => comment.id !== id);
    this.#tail = this.#tail.filter((comment) => comment.id !== id);
  }

  /** Takes the page that starts at `olderCursor`. */
  addOlder({items, nextCursor}: Page<Comment>): void {
    this.rows = [...items].reverse().concat(this.rows);
    this.olderCursor = nextCursor;
    if (this.following) this.#dropOldest(MAX_ROWS);
    else this.#dropNewest();
  }

  /** Takes the page that starts at `newerCursor`, which has every comment up to `through`. */
  addNewer(items: Comment[], through: number): void {
    const from = this.newerCursor ?? Infinity;
    this.rows.push(...items.filter(({id}) => id <= this.#tailAfter));
    if (through >= this.#tailAfter) {
      this.rows.push(...this.#tail.filter(({id}) => id > from));
      this.newerCursor = null;
    } else {
      this.newerCursor = through;
    }
    this.#dropOldest(MAX_ROWS);
  }

  stopFollowing(): void {
    this.following = false;
  }

  follow(): void {
    if (this.newerCursor !== null) {
      this.rows = [...this.#tail];
      this.olderCursor = this.#tailAfter === 0 ? null : this.#tailAfter + 1;
      this.newerCursor = null;
    }
    this.following = true;
    this.unseen = 0;
  }

  #dropOldest(keep: number): void {
    if (this.rows.length <= keep) return;
    this.rows.splice(0, this.rows.length - keep);
    this.olderCursor = this.rows[0]!.id;
  }

  #dropNewest(): void {
    if (this.rows.length <= MAX_ROWS) return;
    this.rows.length = MAX_ROWS;
    this.newerCursor = this.rows.at(-1)!.id;
  }
}
