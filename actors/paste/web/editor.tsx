import {useEffect, useMemo, useRef, useState} from 'preact/hooks';
import {hasRole} from '../../bridge/web/client';
import {newKey, prepareKeys} from '../../bridge/web/client/keys';
import {Failure} from '../../bridge/web/shell/failure';
import type {PageProps} from '../../bridge/web/shell/start-page';
import {useAction} from '../../bridge/web/shell/use-action';
import {createPaste, type NewLink} from './api';

const EXPIRIES = {
  Never: 0,
  'In 10 minutes': 10,
  'In an hour': 60,
  'In a day': 24 * 60,
  'In a week': 7 * 24 * 60,
  'In 30 days': 30 * 24 * 60,
  'In a year': 365 * 24 * 60,
};

export function Editor({account, onMade}: PageProps & {onMade: (made: NewLink) => void}) {
  const [text, setText] = useState('');
  const [minutes, setMinutes] = useState(0);
  const [burns, setBurns] = useState(false);
  const {busy, error, run} = useAction();
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), []);
  // One key for each draft, so that trying again after a failure makes no second paste.
  const key = useMemo(() => prepareKeys().then(newKey), [text, minutes, burns]);

  function submit(event: Event): void {
    event.preventDefault();
    if (busy || text === '') return;
    const draft = {
      paste_contents: text,
      expiration_length_in_minutes: minutes || null,
      burn_after_reading: burns,
    };
    run(async () => onMade(await createPaste(draft, await key)));
  }

  return (
    <main class="paste">
      <form class="editor" onSubmit={submit}>
        <header class="paste-bar">
          <h1>New paste</h1>
          {hasRole(account.user, 'admin') && <a href="/app/paste?view=table">All pastes</a>}
        </header>
        <textarea
          ref={box}
          aria-label="Text"
          placeholder="Paste or type here. Ctrl+Enter saves."
          spellcheck={false}
          autocapitalize="off"
          wrap="off"
          value={text}
          onInput={({currentTarget}) => setText(currentTarget.value)}
          onKeyDown={(event) =>
            event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)
          }
        />
        <Failure error={error} />
        <div class="paste-bar">
          <label>
            Expires
            <select
              value={minutes}
              onChange={({currentTarget}) => setMinutes(+currentTarget.value)}
            >
              {Object.entries(EXPIRIES).map(([name, value]) => (
                <option value={value}>{name}</option>
              ))}
            </select>
          </label>
          <label class="grows">
            <input type="checkbox" checked={burns} onChange={() => setBurns(!burns)} />
            Burn after reading
          </label>
          <button class="button primary" disabled={busy || text === ''}>
            Create paste
          </button>
        </div>
      </form>
    </main>
  );
}
