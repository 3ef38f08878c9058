// Keeps a Timeline filled from history and the stream. Events are applied as they come, so memory
// is bounded in a hidden tab too; observers hear of them at most once an animation frame.

import {OdeonError, type Subscription} from '../../bridge/web/client';
import {Observable} from '../../bridge/web/shell/observable';
import {Timeline} from './timeline';
import type {Comment, CommentEvent, Page, Settings, Video} from './video';

const PAGE_SIZE = 50;
const RETRY_MS = 3_000;

export class Feed extends Observable {
  /** Null until the first page has come. */
  timeline: Timeline | null = null;
  /** Why there is no timeline, or no further page of it. */
  error: unknown = null;
  /** The stream is interrupted, so the timeline may be behind. */
  paused = false;
  viewers: number | null = null;
  settings: Settings = {slowSeconds: 0, closed: false};

  #subscriptions: Subscription[] = [];
  /** While a page is on its way: the deletions that it may have been read too early to know. */
  #deletedMeanwhile: Set<number> | null = null;
  #frameIsRequested = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(private readonly video: Video) {
    super();
  }

  /** History first, then the stream from its newest comment: nothing can fall between them. */
  async open(): Promise<void> {
    try {
      const page = await this.video.before(undefined, PAGE_SIZE);
      if (this.#closed) return;
      this.timeline = new Timeline(page);
      this.error = null;
      this.#subscribe(this.timeline);
    } catch (error) {
      this.#fail(error);
    }
    this.#changedSoon();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#retry);
    this.#unsubscribe();
  }

  follow(): void {
    this.timeline?.follow();
    this.#changedSoon();
  }

  stopFollowing(): void {
    this.timeline?.stopFollowing();
    this.#changedSoon();
  }

  async loadOlder(): Promise<void> {
    const {timeline} = this;
    const cursor = timeline?.olderCursor ?? null;
    if (!timeline || cursor === null) return;
    await this.#load(
      () => this.video.before(cursor, PAGE_SIZE),
      (page) => timeline.olderCursor === cursor && timeline.addOlder(page),
    );
  }

  async loadNewer(): Promise<void> {
    const {timeline} = this;
    const cursor = timeline?.newerCursor ?? null;
    if (!timeline || cursor === null) return;
    const {newestId} = timeline;
    await this.#load(
      () => this.video.since(cursor, PAGE_SIZE),
      ({items, nextCursor, stale}) => {
        // A last page reaches as far as the stream had when it was asked for, unless it is stale.
        const through = nextCursor ?? Math.max(items.at(-1)?.id ?? cursor, stale ? 0 : newestId);
        if (timeline.newerCursor === cursor) timeline.addNewer(items, through);
        if (timeline.newerCursor === cursor) throw new Error('History lags behind the stream');
      },
    );
  }

  /** One page at a time, with a pause after a failure. */
  async #load(
    read: () => Promise<Page<Comment>>,
    use: (page: Page<Comment>) => unknown,
  ): Promise<void> {
    if (this.#deletedMeanwhile) return;
    const deleted = (this.#deletedMeanwhile = new Set());
    try {
      const page = await read();
      use({...page, items: page.items.filter(({id}) => !deleted.has(id))});
      this.error = null;
    } catch (error) {
      this.error = error;
      this.#changedSoon();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#deletedMeanwhile = null;
    this.#changedSoon();
  }

  #subscribe(timeline: Timeline): void {
    this.#subscriptions = [
      this.video.watch({
        after: timeline.newestId,
        onEvent: (event) => this.#apply(timeline, event),
        onStart: () => this.#setPaused(false),
        onPause: () => this.#setPaused(true),
        onError: (error) => this.#fail(error),
      }),
      this.video.watchViewers((count) => {
        this.viewers = count;
        this.#changedSoon();
      }),
      this.video.watchSettings((settings) => {
        this.settings = settings;
        this.#changedSoon();
      }),
    ];
  }

  #unsubscribe(): void {
    for (const subscription of this.#subscriptions.splice(0)) subscription.close();
  }

  #apply(timeline: Timeline, event: CommentEvent): void {
    if (event.type === 'deleted') {
      timeline.remove(event.data.id);
      this.#deletedMeanwhile?.add(event.data.id);
    } else if (event.type === 'comment' && 'message' in event.data) {
      timeline.add(event.data);
    }
    this.#changedSoon();
  }

  #setPaused(paused: boolean): void {
    this.paused = paused;
    this.#changedSoon();
  }

  /** Starts again from history, which also mends a stream whose missed events are not kept. */
  #fail(error: unknown): void {
    this.#unsubscribe();
    this.timeline = null;
    this.paused = false;
    this.viewers = null;
    this.error = error;
    this.#changedSoon();
    // Signing in makes a new feed, so a missing token is not worth a retry.
    const needsToken = error instanceof OdeonError && error.code === 'token_required';
    if (!this.#closed && !needsToken) this.#retry = setTimeout(() => void this.open(), RETRY_MS);
  }

  #changedSoon(): void {
    if (this.#frameIsRequested) return;
    this.#frameIsRequested = true;
    requestAnimationFrame(() => {
      this.#frameIsRequested = false;
      this.changed();
    });
  }
}
