// What an admin can do to a contest.

import type {ComponentChildren} from 'preact';
import {useEffect, useState} from 'preact/hooks';
import type {Client} from '../../../bridge/web/client';
import {Failure} from '../../../bridge/web/shell/failure';
import {accepted, download, fetchAsUser} from '../../../bridge/web/shell/transfer';
import {useAction} from '../../../bridge/web/shell/use-action';
import {ContestForm} from './form';
import type {Competition} from './shapes';
import {Submissions} from './submissions';
import {useBeat} from './use-contest';
import {counted, letterOf} from './wording';

const PROGRESS_MS = 3000;

/** Its one field is named "value", and is emptied once `onSend` has succeeded. */
function Order(props: {
  label: string;
  button: string;
  onSend: (value: string) => Promise<unknown>;
  children: ComponentChildren;
}) {
  const {busy, error, run} = useAction();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        run(() => props.onSend(new FormData(form).get('value') as string).then(() => form.reset()));
      }}
    >
      <div class="field-row">
        <label>
          {props.label}
          {props.children}
        </label>
        <button class="button" disabled={busy}>
          {props.button}
        </button>
      </div>
      <Failure error={error} />
    </form>
  );
}

function progressOf({progress, rosterOnly}: Competition): string {
  if (!progress) return '';
  const {submissions, unjudged, rejudging, waitingFor, rosterSize} = progress;
  const facts = [
    counted(submissions, 'submission'),
    unjudged > 0 && `${unjudged.toLocaleString()} to be judged`,
    rejudging.length > 0 && `rejudging ${rejudging.join(', ')}`,
    waitingFor.length > 0 && `waiting for ${waitingFor.join(', ')}`,
    rosterOnly && `${rosterSize.toLocaleString()} on the roster`,
  ];
  return facts.filter(Boolean).join(' · ');
}

function Orders(props: {
  contest: Competition;
  send: (path: string, body?: unknown) => Promise<unknown>;
}) {
  const {contest, send} = props;
  return (
    <div class="orders">
      <Order
        label="Announcement"
        button="Announce"
        onSend={(message) => send('announcements', {message})}
      >
        <input name="value" required maxLength={2000} dir="auto" />
      </Order>
      {contest.status !== 'ended' && (
        <Order
          label="Minutes to add"
          button="Extend"
          onSend={(minutes) => send('extend', {minutes: Number(minutes)})}
        >
          <input name="value" type="number" required min={1} />
        </Order>
      )}
      <Order
        label="Problem to judge again"
        button="Rejudge"
        onSend={(id) => send(`problems/${id}/rejudge`)}
      >
        <select name="value" required>
          <option value="" />
          {contest.problems.map((id, index) => (
            <option key={id} value={id}>
              {letterOf(index)}: {contest.problemTitles[index]}
            </option>
          ))}
        </select>
      </Order>
    </div>
  );
}

export function Jury(props: {client: Client; contest: Competition; reload: () => void}) {
  const {client, contest, reload} = props;
  const [open, setOpen] = useState<'form' | 'submissions'>();
  const {error, run} = useAction();
  const beat = useBeat(PROGRESS_MS);
  useEffect(() => void (beat > 0 && reload()), [beat]);

  const base = `/competitions/${contest.id}`;
  const send = (path: string, body?: unknown) => client.post(`${base}/${path}`, body).then(reload);
  async function save(path: string, name: string): Promise<void> {
    const response = await accepted(await fetchAsUser('GET', `${base}/${path}`));
    download(`${contest.id}-${name}`, await response.blob());
  }
  const button = (label: string, onClick: () => void) => (
    <button key={label} class="button" onClick={onClick}>
      {label}
    </button>
  );
  /** For what cannot be taken back. */
  const ask = (question: string, act: () => Promise<unknown>) => () =>
    confirm(question) && run(act);
  const close = () => setOpen(undefined);
  return (
    <details class="jury">
      <summary>
        Manage <span class="hint">{progressOf(contest)}</span>
      </summary>
      <Orders {...{contest, send}} />
      <div class="buttons">
        {button('Change', () => setOpen('form'))}
        {button('Submissions', () => setOpen('submissions'))}
        {button('Standings as CSV', () => run(() => save('standings.csv', 'standings.csv')))}
        {button('CLICS scoreboard', () => run(() => save('scoreboard', 'scoreboard.json')))}
        {contest.frozen &&
          button(
            'Lift the freeze',
            ask('Show everyone all results?', () => send('unfreeze')),
          )}
        {contest.progress?.waitingFor.map((node) =>
          button(
            `Waive ${node}`,
            ask(`Any submission that ${node} still holds will not count. Go on?`, () =>
              client.put(`${base}/waived/${encodeURIComponent(node)}`, {}).then(reload),
            ),
          ),
        )}
      </div>
      <Failure error={error} />
      {open === 'form' && <ContestForm {...{client, contest}} onClose={close} onSaved={close} />}
      {open === 'submissions' && <Submissions {...{client, contest}} onClose={close} />}
    </details>
  );
}
