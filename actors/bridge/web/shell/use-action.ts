import {useState} from 'preact/hooks';
import {explain} from './explain';

export interface Action {
  busy: boolean;
  error: string | null;
  run: (work: () => Promise<unknown>) => void;
}

/** Runs what a button or form asks for, and keeps its progress and failure for display. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  function run(work: () => Promise<unknown>): void {
    setBusy(true);
    setError(null);
    work()
      .catch((failure) => setError(explain(failure)))
      .finally(() => setBusy(false));
  }
  return {busy, error, run};
}
