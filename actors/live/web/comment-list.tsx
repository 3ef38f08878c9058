// The scrolling list. While the reader follows, it stays at the bottom; otherwise the row at the
// top of the view stays where it is, whatever is added or dropped around it.

import {Component, createRef} from 'preact';
import {explain} from '../../bridge/web/shell/explain';
import {Icon} from '../../bridge/web/shell/icon';
import {CommentRow} from './comment-row';
import type {Feed} from './feed';
import {LIVE_ROWS, type Timeline} from './timeline';
import type {Comment} from './video';
import {formatCount} from './wording';

/** The next page is fetched when the view comes this near to either end. */
const PREFETCH_PX = 600;
/** Scrolling down to within this of the end counts as reaching it. */
const END_PX = 24;

interface Props {
  feed: Feed;
  timeline: Timeline;
  userId: string | undefined;
  isModerator: boolean;
  onSelect: (comment: Comment) => void;
}

/** A visible row, and where it and the view were in the list. */
interface Anchor {
  row: HTMLElement;
  offsetTop: number;
  scrollTop: number;
}

function distanceToEnd({scrollHeight, scrollTop, clientHeight}: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight;
}

export class CommentList extends Component<Props> {
  readonly #scroller = createRef<HTMLDivElement>();
  readonly #resizes = new ResizeObserver(() => this.#settle([]));
  /** Where the list was last put or seen, to tell the reader's scrolling from its own. */
  #scrollTop = 0;

  override componentDidMount(): void {
    this.#resizes.observe(this.#scroller.current!);
    this.#settle([]);
  }

  override componentWillUnmount(): void {
    this.#resizes.disconnect();
  }

  /** Every visible row, since the first may be about to be deleted. */
  override getSnapshotBeforeUpdate(): Anchor[] {
    if (this.props.timeline.following) return [];
    const scroller = this.#scroller.current!;
    const {scrollTop, clientHeight} = scroller;
    return [...scroller.querySelectorAll<HTMLElement>('.comment')]
      .filter((row) => row.offsetTop + row.offsetHeight > scrollTop)
      .filter((row) => row.offsetTop < scrollTop + clientHeight)
      .map((row) => ({row, offsetTop: row.offsetTop, scrollTop}));
  }

  override componentDidUpdate(_props: Props, _state: unknown, anchors: Anchor[]): void {
    this.#settle(anchors);
  }

  #settle(anchors: Anchor[]): void {
    const scroller = this.#scroller.current!;
    const anchor = anchors.find(({row}) => row.isConnected);
    if (this.props.timeline.following) {
      scroller.scrollTop = scroller.scrollHeight;
    } else if (anchor && anchor.row.offsetTop !== anchor.offsetTop) {
      scroller.scrollTop = anchor.scrollTop + anchor.row.offsetTop - anchor.offsetTop;
    }
    this.#scrollTop = scroller.scrollTop;
    this.#prefetch(scroller);
  }

  #onScroll(scroller: HTMLElement): void {
    const {feed, timeline} = this.props;
    const moved = scroller.scrollTop - this.#scrollTop;
    this.#scrollTop = scroller.scrollTop;
    if (timeline.following) {
      if (moved < 0 && distanceToEnd(scroller) > 1) feed.stopFollowing();
    } else if (moved > 0 && distanceToEnd(scroller) < END_PX && timeline.newerCursor === null) {
      feed.follow();
    }
    this.#prefetch(scroller);
  }

  #prefetch(scroller: HTMLElement): void {
    const {feed, timeline} = this.props;
    const hasRoom = !timeline.following || timeline.rows.length < LIVE_ROWS;
    if (hasRoom && scroller.scrollTop < PREFETCH_PX) void feed.loadOlder();
    if (distanceToEnd(scroller) < PREFETCH_PX) void feed.loadNewer();
  }

  #topLine(): string {
    const {feed, timeline} = this.props;
    if (timeline.olderCursor !== null) {
      return feed.error ? explain(feed.error) : 'Loading earlier comments…';
    }
    return timeline.rows.length > 0 ? 'The comments start here' : 'No comments yet';
  }

  #jumpToLive(): void {
    this.props.feed.follow();
    // The button is about to go, and would take the keyboard's place in the page with it.
    this.#scroller.current!.focus();
  }

  render({timeline, userId, isModerator, onSelect}: Props) {
    return (
      <div class="feed">
        <div
          ref={this.#scroller}
          class="scroller"
          role="log"
          aria-label="Comments"
          aria-live={timeline.following ? 'polite' : 'off'}
          tabIndex={0}
          onKeyDown={({key}) => key === 'End' && this.props.feed.follow()}
          onScroll={({currentTarget}) => this.#onScroll(currentTarget)}
        >
          <p class="top-line">{this.#topLine()}</p>
          <ol>
            {timeline.rows.map((comment) => (
              <CommentRow
                key={comment.id}
                comment={comment}
                own={comment.userId === userId}
                onSelect={isModerator || comment.userId === userId ? onSelect : undefined}
              />
            ))}
          </ol>
        </div>
        {!timeline.following && (
          <button class="button primary jump" onClick={() => this.#jumpToLive()}>
            <Icon name="down" />
            Jump to live
            {timeline.unseen > 0 && <span>{formatCount(timeline.unseen)} new</span>}
          </button>
        )}
      </div>
    );
  }
}
