import {useState} from 'preact/hooks';
import {OdeonError} from '../../bridge/web/client';
import {Dialog} from '../../bridge/web/shell/dialog';
import {useAction} from '../../bridge/web/shell/use-action';
import {deletePaste} from './api';

interface Props {
  link: string;
  /** Without one, the dialog asks. An admin's is empty. */
  knownToken: string | undefined;
  onClose: (deleted: boolean) => void;
}

const WRONG_TOKEN = {status: 403, code: 'wrong_token', detail: 'That is not this paste’s token.'};

export function DeleteDialog({link, knownToken, onClose}: Props) {
  const [token, setToken] = useState(knownToken ?? '');
  const {busy, error, run} = useAction();

  async function remove(): Promise<void> {
    await deletePaste(link, token.trim()).catch((failure: OdeonError) => {
      throw failure.status === 403 ? new OdeonError(WRONG_TOKEN) : failure;
    });
    onClose(true);
  }

  function submit(event: Event): void {
    event.preventDefault();
    run(remove);
  }

  return (
    <Dialog title={`Delete ${link} for good?`} error={error} onClose={() => onClose(false)}>
      <form class="field-row" onSubmit={submit}>
        {knownToken === undefined && (
          <label>
            Delete token
            <input required value={token} onInput={(e) => setToken(e.currentTarget.value)} />
          </label>
        )}
        <button class="button danger" disabled={busy}>
          Delete paste
        </button>
      </form>
    </Dialog>
  );
}
