import {useState} from 'preact/hooks';
import type {Client} from '../../bridge/web/client';
import {costOf} from './result';
import type {Submission} from './shapes';
import {useAnswer} from './use-answer';
import {VerdictName} from './verdict';

interface Props {
  client: Client;
  problemId: string;
  /** The list is read again when this changes. */
  revision: unknown;
  onOpen: (id: string) => void;
}

function Page({cursor = '', ...props}: Props & {cursor?: string}) {
  const [wantsMore, setWantsMore] = useState(false);
  const {body, error} = useAnswer<{items: Submission[]; nextCursor: string | null}>(
    props.client,
    `/submissions?problem=${props.problemId}&cursor=${cursor}`,
    props.revision,
  );
  if (!body) return <li class="error">{error}</li>;
  return (
    <>
      {body.items.length === 0 && <li class="hint">You have not submitted to this problem yet.</li>}
      {body.items.map((submission) => (
        <li key={submission.id}>
          <button class="past" onClick={() => props.onOpen(submission.id)}>
            <VerdictName check={submission} />
            <span>{submission.language}</span>
            <span class="hint">{costOf(submission)}</span>
            <time class="hint">{new Date(submission.submittedAt).toLocaleString()}</time>
          </button>
        </li>
      ))}
      {body.nextCursor && wantsMore && <Page {...props} cursor={body.nextCursor} />}
      {body.nextCursor && !wantsMore && (
        <li>
          <button class="button" onClick={() => setWantsMore(true)}>
            Show older
          </button>
        </li>
      )}
    </>
  );
}

export function History(props: Props) {
  return (
    <ul class="history" aria-label="Your submissions">
      <Page {...props} />
    </ul>
  );
}
