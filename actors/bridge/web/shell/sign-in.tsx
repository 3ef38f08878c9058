import {useState} from 'preact/hooks';
import type {Account} from './account';
import {Dialog} from './dialog';
import {useAction} from './use-action';

/** 64 UTF-16 units always fit the server's 256 bytes. */
const MAX_NAME_LENGTH = 64;

interface FieldProps {
  label: string;
  button: string;
  primary: boolean;
  secret?: boolean;
  busy: boolean;
  onSubmit: (value: string) => void;
}

function OneFieldForm({label, button, primary, secret, busy, onSubmit}: FieldProps) {
  const [value, setValue] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    if (!busy && value.trim()) onSubmit(value.trim());
  }
  return (
    <form class="field-row" onSubmit={submit}>
      <label>
        {label}
        <input
          required
          dir="auto"
          autofocus={primary}
          autocomplete={secret ? 'off' : 'nickname'}
          spellcheck={false}
          maxLength={secret ? undefined : MAX_NAME_LENGTH}
          value={value}
          onInput={({currentTarget}) => setValue(currentTarget.value)}
        />
      </label>
      <button class={primary ? 'button primary' : 'button'}>{button}</button>
    </form>
  );
}

export function SignIn({account}: {account: Account}) {
  const {busy, error, run} = useAction();
  const {guests} = account.info;
  return (
    <Dialog title="Sign in" error={error} onClose={() => account.showSignIn(false)}>
      {guests && (
        <OneFieldForm
          label="Your name"
          button="Join as guest"
          primary
          busy={busy}
          onSubmit={(name) => run(() => account.signInAsGuest(name))}
        />
      )}
      <OneFieldForm
        label={guests ? 'Or paste a token' : 'Paste a token'}
        button="Use token"
        primary={!guests}
        secret
        busy={busy}
        onSubmit={(token) => run(() => account.signInWithToken(token))}
      />
      <p class="hint">
        Whoever runs this server makes tokens with <code>odeon token</code>.
      </p>
    </Dialog>
  );
}
