import {Dialog} from '../../bridge/web/shell/dialog';
import {useAction} from '../../bridge/web/shell/use-action';
import {CommentBody} from './comment-row';
import type {Comment, Video} from './video';

const MUTES = [
  {label: '5 minutes', seconds: 300},
  {label: '1 hour', seconds: 3600},
  {label: 'For good', seconds: undefined},
];

interface Props {
  video: Video;
  comment: Comment;
  canMute: boolean;
  onClose: () => void;
}

/** Shows the comment again, since in a busy feed the row may have moved under the pointer. */
export function CommentActions({video, comment, canMute, onClose}: Props) {
  const {busy, error, run} = useAction();
  const runAndClose = (work: () => Promise<unknown>) => run(() => work().then(onClose));
  return (
    <Dialog title="Comment" error={error} onClose={onClose}>
      <div class="comment quoted">
        <CommentBody comment={comment} />
      </div>
      {canMute && (
        <section>
          <h3>
            Mute <bdi>{comment.name}</bdi> on this video
          </h3>
          <div class="button-row">
            {MUTES.map(({label, seconds}) => (
              <button
                key={label}
                class="button"
                disabled={busy}
                onClick={() => runAndClose(() => video.mute(comment.userId, seconds))}
              >
                {label}
              </button>
            ))}
          </div>
        </section>
      )}
      <button
        class="button danger"
        disabled={busy}
        onClick={() => runAndClose(() => video.delete(comment.id))}
      >
        Delete comment
      </button>
    </Dialog>
  );
}
