// The console, as in a terminal. The newest answer is at the top, under the prompt.

import {useEffect, useState} from 'preact/hooks';
import {OdeonError, type Client} from '../../bridge/web/client';
import {explain} from '../../bridge/web/shell/explain';
import {command} from './api';

const KEPT_EXCHANGES = 20;
const SHORTCUTS = ['help', 'hot', 'mailboxes', 'entities', 'audit'];

interface Exchange {
  line: string;
  text: string;
  failed: boolean;
}

interface Help {
  command: string;
  meaning: string;
}

/** The words of a command before its arguments. */
const nameOf = (help: Help) => /^[a-z-]+( [a-z-]+(?= |$))*/.exec(help.command)?.[0] ?? '';

export function Terminal({client}: {client: Client}) {
  const [help, setHelp] = useState<Help[]>([]);
  const [line, setLine] = useState('');
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const [isBusy, setBusy] = useState(false);
  useEffect(() => {
    // Without the list there is only no completion.
    command<Help>(client, 'help').then(
      ({data}) => setHelp(data),
      () => {},
    );
  }, [client]);

  async function run(typed: string): Promise<void> {
    if (isBusy || typed.trim() === '') return;
    setBusy(true);
    const exchange = await command(client, typed).then(
      ({text}) => ({line: typed, text, failed: false}),
      (error) => {
        const text = error instanceof OdeonError ? error.message : explain(error);
        return {line: typed, text, failed: true};
      },
    );
    setExchanges((old) => [exchange, ...old].slice(0, KEPT_EXCHANGES));
    if (!exchange.failed) setLine((now) => (now === typed ? '' : now));
    setBusy(false);
  }

  const meant = help.find((one) => `${line.trim()} `.startsWith(`${nameOf(one)} `));
  return (
    <section aria-labelledby="console" class="terminal">
      <h2 id="console">Console</h2>
      <form
        class="field-row"
        onSubmit={(event) => {
          event.preventDefault();
          void run(line);
        }}
      >
        <input
          aria-label="Command"
          aria-describedby="usage"
          list="commands"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          placeholder="A command, such as: show video demo"
          value={line}
          onInput={({currentTarget}) => setLine(currentTarget.value)}
        />
        <datalist id="commands">
          {help.map((one) => (
            <option value={nameOf(one)}>{one.meaning}</option>
          ))}
        </datalist>
        <button class="button primary" disabled={isBusy}>
          Run
        </button>
      </form>
      <p id="usage" class="hint">
        {meant ? (
          <>
            <code>{meant.command}</code> {meant.meaning}
          </>
        ) : (
          SHORTCUTS.map((shortcut) => (
            <button onClick={() => void run(shortcut)}>
              <code>{shortcut}</code>
            </button>
          ))
        )}
      </p>
      <div role="log">
        {exchanges.map(({line, text, failed}) => (
          <pre class="panel scrolls" tabIndex={0}>
            <b>odeon&gt; {line}</b>
            <span class={failed ? 'failed' : undefined}>{text}</span>
          </pre>
        ))}
      </div>
    </section>
  );
}
