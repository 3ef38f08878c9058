// One paste: first whether to burn it, then its text.

import {useEffect, useState} from 'preact/hooks';
import {hasRole} from '../../bridge/web/client';
import type {PageProps} from '../../bridge/web/shell/start-page';
import {download} from '../../bridge/web/shell/transfer';
import {useAction} from '../../bridge/web/shell/use-action';
import {burnsAfterReading, readPaste, type NewLink, type Paste} from './api';
import {CopyButton} from './copy-button';
import {DeleteDialog} from './delete-dialog';
import {HitChart} from './hit-chart';
import {Listing} from './listing';

interface Props extends PageProps {
  link: string;
  extension: string | undefined;
  /** If this browser has just made it. */
  made: NewLink | null;
}

const showTime = (time: string) =>
  new Date(time).toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'});

function describe(paste: Paste): string {
  if (paste.burn_after_reading) return 'Burnt: this is the only copy, until you leave the page';
  const made = `Pasted ${showTime(paste.created_at.replace(' ', 'T') + 'Z')}`;
  return paste.expires_at ? `${made} · expires ${showTime(paste.expires_at)}` : made;
}

function Receipt({made}: {made: NewLink}) {
  // Behind a proxy that ends TLS, the server may not know the scheme that this page came by.
  const url = new URL(made.url, location.href);
  if (url.host === location.host) url.protocol = location.protocol;
  return (
    <section class="receipt" aria-label="Your paste">
      <label class="grows">
        Link{' '}
        <input readonly value={url.href} onFocus={({currentTarget}) => currentTarget.select()} />
      </label>
      <CopyButton label="Copy link" text={url.href} />
      <p class="hint">
        To delete it later, keep this token: <code>{made.delete_token}</code>
      </p>
    </section>
  );
}

function Gone({message}: {message: string}) {
  return (
    <main class="placeholder">
      <p role="alert">{message}</p>
      <a href="/app/paste">New paste</a>
    </main>
  );
}

export function Viewer({account, link, extension, made}: Props) {
  const [paste, setPaste] = useState<Paste | null>(null);
  const [mustAsk, setMustAsk] = useState(false);
  const [deletion, setDeletion] = useState<'asking' | 'done' | null>(null);
  const {busy, error, run} = useAction();
  const read = async () => setPaste(await readPaste(link));
  // Again after signing in, which reading may need.
  useEffect(() => {
    if (!paste) run(async () => ((await burnsAfterReading(link)) ? setMustAsk(true) : read()));
  }, [account.user?.id]);

  if (deletion === 'done') return <Gone message="The paste has been deleted." />;
  if (error) return <Gone message={error} />;
  const isKept = paste !== null && !paste.burn_after_reading;
  const text = paste?.paste_contents ?? '';

  return (
    <main class="paste" aria-busy={busy}>
      {made && <Receipt made={made} />}
      <header class="paste-bar">
        <div class="grows">
          <h1>{link}</h1>
          {paste && <p class="hint">{describe(paste)}</p>}
        </div>
        {paste && <CopyButton label="Copy" text={text} />}
        {isKept && (
          <a class="button" href={`/raw/${link}`}>
            Raw
          </a>
        )}
        {paste && (
          <button class="button" onClick={() => download(`${link}.txt`, new Blob([text]))}>
            Save
          </button>
        )}
        {(paste ? isKept : mustAsk) && (
          <button class="button danger" onClick={() => setDeletion('asking')}>
            Delete
          </button>
        )}
        <a class="button" href="/app/paste">
          New
        </a>
      </header>
      {paste && <Listing text={text} extension={extension} />}
      {!paste && mustAsk && (
        <section class="placeholder">
          <p>This paste can be read only once. Opening it deletes it for everyone.</p>
          <button class="button primary" disabled={busy} onClick={() => run(read)}>
            Open and burn it
          </button>
        </section>
      )}
      {isKept && <HitChart link={link} />}
      {deletion === 'asking' && (
        <DeleteDialog
          link={link}
          knownToken={hasRole(account.user, 'admin') ? '' : made?.delete_token}
          onClose={(deleted) => setDeletion(deleted ? 'done' : null)}
        />
      )}
    </main>
  );
}
