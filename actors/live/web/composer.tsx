import {useLayoutEffect, useRef, useState} from 'preact/hooks';
import {OdeonError} from '../../bridge/web/client';
import {Icon} from '../../bridge/web/shell/icon';
import {MAX_MESSAGE_CODE_POINTS, type Video} from './video';
import {explainRefusedComment, formatCount} from './wording';

const PENDING = 'Your comment has been received, and will appear shortly.';

interface Props {
  video: Video;
  /** What to say under the box when there is no news. */
  hint: string;
  onSend: () => void;
}

/** The box is emptied on sending, so that typing can go on. A refused comment is put back. */
export function Composer({video, hint, onSend}: Props) {
  const [text, setText] = useState('');
  const [unanswered, setUnanswered] = useState(0);
  const [news, setNews] = useState<{text: string; failed: boolean} | null>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  /** A comment that may have been posted. Sent again under its key, it cannot appear twice. */
  const inDoubt = useRef<{message: string; key?: string} | null>(null);

  const excess = [...text].length - MAX_MESSAGE_CODE_POINTS;
  const canSend = text.trim() !== '' && excess <= 0;

  useLayoutEffect(() => {
    const {style} = box.current!;
    style.height = 'auto';
    // A hidden box measures nothing, and keeps the height of one line.
    const {scrollHeight} = box.current!;
    if (scrollHeight > 0) style.height = `${scrollHeight}px`;
  }, [text]);

  async function send(message: string): Promise<void> {
    const key = inDoubt.current?.message === message ? inDoubt.current.key : undefined;
    setText('');
    setNews(null);
    setUnanswered((count) => count + 1);
    onSend();
    try {
      if ((await video.post(message, key)) === 'pending') setNews({text: PENDING, failed: false});
      if (key) inDoubt.current = null;
    } catch (error) {
      if (error instanceof OdeonError && (key || error.code === 'outcome_unknown')) {
        inDoubt.current = {message, key: error.idempotencyKey};
      }
      setText((typedSince) => (typedSince ? `${message}\n${typedSince}` : message));
      setNews({text: explainRefusedComment(error), failed: true});
    }
    setUnanswered((count) => count - 1);
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (canSend) void send(text.trim());
    box.current!.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) submit(event);
  }

  const tooLong = excess > 0 ? `That is ${formatCount(excess)} too many characters.` : null;
  const error = tooLong ?? (news?.failed ? news.text : null);
  return (
    <form class="composer" onSubmit={submit}>
      <div class="composer-box">
        <textarea
          ref={box}
          id="comment-box"
          rows={1}
          dir="auto"
          placeholder="Add a comment"
          aria-label="Your comment"
          aria-invalid={excess > 0}
          enterkeyhint="send"
          value={text}
          onInput={({currentTarget}) => setText(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button class="icon-button primary" aria-label="Send" disabled={!canSend}>
          <Icon name="up" />
        </button>
      </div>
      <div class="composer-notes hint">
        {error ? (
          <p key="error" class="error" role="alert">
            {error}
          </p>
        ) : (
          <p role="status">{news?.text ?? (unanswered > 0 ? 'Sending…' : hint)}</p>
        )}
        <p class={excess > 0 ? 'counter error' : 'counter'}>
          {formatCount(excess + MAX_MESSAGE_CODE_POINTS)} / {formatCount(MAX_MESSAGE_CODE_POINTS)}
        </p>
      </div>
    </form>
  );
}
