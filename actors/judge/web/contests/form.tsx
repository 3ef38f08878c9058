// The form with which an admin makes a contest, or changes one.

import {useRef, useState} from 'preact/hooks';
import {OdeonError, type Client} from '../../../bridge/web/client';
import {Dialog} from '../../../bridge/web/shell/dialog';
import {accepted, fetchAsUser} from '../../../bridge/web/shell/transfer';
import {useAction} from '../../../bridge/web/shell/use-action';
import type {ProblemSummary} from '../shapes';
import {useAnswer} from '../use-answer';
import type {Competition} from './shapes';
import {letterOf, SCORINGS} from './wording';

const HOUR_MS = 3_600_000;

interface Props {
  client: Client;
  /** If it is being changed. */
  contest?: Competition;
  onSaved: (id: string) => void;
  onClose: () => void;
}

/** As a datetime-local field has it. */
function localTime(millis: number): string {
  const offsetMs = new Date(millis).getTimezoneOffset() * 60_000;
  return new Date(millis - offsetMs).toISOString().slice(0, 16);
}

function refusal(detail: string): OdeonError {
  return new OdeonError({status: 400, code: 'invalid_request', detail});
}

/** Saving under an id that is taken would change that contest. */
async function checkUnused(client: Client, id: string): Promise<void> {
  try {
    await client.get(`/competitions/${id}`);
  } catch (error) {
    if (error instanceof OdeonError && error.status === 404) return;
    throw error;
  }
  throw refusal(`There is already a contest with the id ${id}.`);
}

function ProblemPicker(props: {client: Client; ids: string[]; onChange: (ids: string[]) => void}) {
  const {client, ids, onChange} = props;
  const [search, setSearch] = useState('');
  const path = `/problems?limit=50&q=${encodeURIComponent(search)}`;
  const found = useAnswer<{items: ProblemSummary[]}>(client, path).body?.items;
  const toggle = (id: string) =>
    onChange(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  return (
    <fieldset>
      <legend>Problems, in the order that you tick them</legend>
      <input
        type="search"
        aria-label="Search problems"
        placeholder="Search"
        onInput={({currentTarget}) => setSearch(currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <div class="choices">
        {found?.map(({id, title, hidden}) => (
          <label key={id}>
            <input type="checkbox" checked={ids.includes(id)} onChange={() => toggle(id)} />
            {title} {hidden && <span class="chip">hidden</span>}
          </label>
        ))}
        {found?.length === 0 && <p class="hint">None. Add some with odeon problem import.</p>}
      </div>
      <p class="hint">
        {ids.map((id, index) => `${letterOf(index)}: ${id}`).join(', ') ||
          'Hidden problems stay secret until the start.'}
      </p>
    </fieldset>
  );
}

function Fields({contest, start}: {contest?: Competition; start: string}) {
  const minutes = {type: 'number', min: 0, step: 'any', required: true} as const;
  return (
    <>
      <label>
        Title
        <input name="title" required maxLength={200} dir="auto" defaultValue={contest?.title} />
      </label>
      {!contest && (
        <label>
          Id, for its address
          <input name="id" required pattern="[A-Za-z0-9._:\-]{1,128}" placeholder="spring-cup" />
        </label>
      )}
      <label>
        Start, in your time zone
        <input name="start" type="datetime-local" required defaultValue={start} />
      </label>
      <div class="field-row">
        <label>
          Length in minutes
          <input name="length" {...minutes} defaultValue={contest?.durationMinutes ?? 90} />
        </label>
        <label>
          Freeze for the last
          <input name="freeze" {...minutes} defaultValue={contest?.freezeMinutes ?? 0} />
        </label>
      </div>
      <label>
        Scoring
        <select name="scoring">
          {Object.entries(SCORINGS).map(([value, text]) => (
            <option key={value} value={value} selected={value === contest?.scoring}>
              {text}
            </option>
          ))}
        </select>
      </label>
      <label>
        {contest?.rosterOnly ? 'A new roster' : 'A roster, to let in only those on it'} (CSV)
        <input name="roster" type="file" accept=".csv,.tsv,.txt" />
      </label>
    </>
  );
}

export function ContestForm({client, contest: current, onSaved, onClose}: Props) {
  const [contest] = useState(current);
  const [problems, setProblems] = useState(contest?.problems ?? []);
  const [start] = useState(() =>
    localTime(contest ? Date.parse(contest.startsAt) : Math.ceil(Date.now() / HOUR_MS) * HOUR_MS),
  );
  const savedId = useRef(contest?.id);
  const {busy, error, run} = useAction();

  async function save(form: FormData): Promise<void> {
    const text = (name: string) => form.get(name) as string;
    const id = contest?.id ?? text('id');
    const roster = form.get('roster') as File;
    if (problems.length === 0) throw refusal('Tick at least one problem.');
    if (id !== savedId.current) await checkUnused(client, id);
    await client.put(`/competitions/${id}`, {
      title: text('title'),
      // The field has no seconds, which an untouched start must keep.
      startsAt: contest && text('start') === start ? contest.startsAt : new Date(text('start')),
      durationMinutes: Number(text('length')),
      freezeMinutes: Number(text('freeze')),
      scoring: text('scoring'),
      problems,
      // A new contest must not be public even for a moment, or if its roster is refused.
      rosterOnly: contest ? undefined : Boolean(roster.name),
    });
    savedId.current = id;
    if (roster.name) {
      await accepted(await fetchAsUser('PUT', `/competitions/${id}/roster`, {body: roster}));
    }
    onSaved(id);
  }

  return (
    <Dialog title={contest ? 'Change the contest' : 'New contest'} {...{error, onClose}}>
      <form
        class="contest-form"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          run(() => save(form));
        }}
      >
        <Fields {...{contest, start}} />
        <ProblemPicker client={client} ids={problems} onChange={setProblems} />
        <button class="button primary" disabled={busy}>
          {contest ? 'Save' : 'Create'}
        </button>
      </form>
    </Dialog>
  );
}
