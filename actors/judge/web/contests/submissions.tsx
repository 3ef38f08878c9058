// Everyone's submissions to a contest, for an admin.

import {useState} from 'preact/hooks';
import type {Client} from '../../../bridge/web/client';
import {Dialog} from '../../../bridge/web/shell/dialog';
import {Failure} from '../../../bridge/web/shell/failure';
import {useAction} from '../../../bridge/web/shell/use-action';
import {VERDICTS, type Submission} from '../shapes';
import {useAnswer} from '../use-answer';
import {VerdictName} from '../verdict';
import type {Competition, ContestSubmission} from './shapes';
import {useBeat} from './use-contest';

const REFRESH_MS = 3000;

function Source({client, id}: {client: Client; id: string}) {
  const {busy, error, run} = useAction();
  const {body} = useAnswer<Submission>(client, `/submissions/${id}`);
  return (
    <>
      <pre tabIndex={0}>{body?.code}</pre>
      <button
        class="button"
        disabled={busy}
        onClick={() => run(() => client.post(`/submissions/${id}/rejudge`))}
      >
        Rejudge
      </button>
      <Failure error={error} />
    </>
  );
}

function Entry({client, one}: {client: Client; one: ContestSubmission}) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={({currentTarget}) => setIsOpen(currentTarget.open)}>
      <summary>
        <VerdictName check={{status: 'queued', verdict: one.verdict}} />
        <bdi title={one.userId}>{one.name}</bdi>{' '}
        <span class="hint">
          {one.problemId} · {one.language} · {new Date(one.submittedAt).toLocaleTimeString()}
        </span>
      </summary>
      {isOpen && <Source client={client} id={one.id} />}
    </details>
  );
}

export function Submissions(props: {client: Client; contest: Competition; onClose: () => void}) {
  const {client, contest, onClose} = props;
  const [query, setQuery] = useState({user: '', problem: '', verdict: '', cursor: ''});
  const {body, error} = useAnswer<{items: ContestSubmission[]; nextCursor: string | null}>(
    client,
    `/competitions/${contest.id}/submissions?${new URLSearchParams(query)}`,
    useBeat(REFRESH_MS),
  );
  const bind = (name: keyof typeof query) => ({
    value: query[name],
    onInput: ({currentTarget}: {currentTarget: {value: string}}) =>
      setQuery({...query, cursor: '', [name]: currentTarget.value}),
  });
  const goTo = (label: string, cursor: string) => (
    <button class="button" onClick={() => setQuery({...query, cursor})}>
      {label}
    </button>
  );
  return (
    <Dialog title="Submissions" {...{error, onClose}}>
      <div class="buttons">
        <input type="search" aria-label="User id" placeholder="User id" {...bind('user')} />
        <select aria-label="Problem" {...bind('problem')}>
          <option value="">Any problem</option>
          {contest.problems.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
        <select aria-label="Verdict" {...bind('verdict')}>
          <option value="">Any verdict</option>
          {Object.entries(VERDICTS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <div class="tries">
        {body?.items.map((one) => (
          <Entry key={one.id} {...{client, one}} />
        ))}
        {body?.items.length === 0 && <p class="hint">None here.</p>}
      </div>
      <div class="buttons">
        {query.cursor && goTo('Newest', '')}
        {body?.nextCursor && goTo('Older', body.nextCursor)}
      </div>
    </Dialog>
  );
}
