import {Component} from 'preact';
import type {Comment} from './video';
import {formatTime} from './wording';

const TINTS = 8;
/** A comment of more lines is run together, so that line breaks alone cannot fill the feed. */
const MAX_LINES = 12;

function tintOf(userId: string): number {
  let hash = 0;
  for (const character of userId) hash = (hash * 31 + character.codePointAt(0)!) % 65_521;
  return hash % TINTS;
}

function initialOf(name: string): string {
  return /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? '·';
}

/** Names and messages each set their own direction, and cannot disturb what is around them. */
export function CommentBody({comment, own}: {comment: Comment; own?: boolean}) {
  const {userId, name, message, createdAt} = comment;
  const tall = message.split('\n', MAX_LINES + 1).length > MAX_LINES;
  return (
    <>
      <span class={`avatar tint-${tintOf(userId)}`} aria-hidden="true">
        {initialOf(name)}
      </span>
      <div class="byline">
        <bdi title={userId}>{name}</bdi>
        {own && <span class="own-mark">you</span>}
        <time dateTime={createdAt}>{formatTime(createdAt)}</time>
      </div>
      <p class={tall ? 'message run-together' : 'message'} dir="auto">
        {message}
      </p>
    </>
  );
}

interface Props {
  comment: Comment;
  own: boolean;
  /** Absent if this user can do nothing with the comment. */
  onSelect?: (comment: Comment) => void;
}

export class CommentRow extends Component<Props> {
  // A busy feed renders on every frame, and most rows stay as they are.
  override shouldComponentUpdate({comment, own, onSelect}: Props): boolean {
    const {props} = this;
    return comment !== props.comment || own !== props.own || onSelect !== props.onSelect;
  }

  render({comment, own, onSelect}: Props) {
    return (
      <li class="comment" data-id={comment.id}>
        <CommentBody comment={comment} own={own} />
        {onSelect && (
          <button
            class="icon-button comment-menu"
            aria-label={`Actions for the comment by ${comment.name}`}
            onClick={() => onSelect(comment)}
          />
        )}
      </li>
    );
  }
}
