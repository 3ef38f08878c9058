// The code being written, which this browser keeps for each user, problem and language.

import {useState} from 'preact/hooks';
import {recall, remember} from '../../bridge/web/shell/preferences';

export interface Draft {
  /** Null until something has been written. */
  code: string | null;
  /** Counts the calls of `replace`. */
  revision: number;
  /** For what has been typed. */
  save: (code: string) => void;
  /** For code from elsewhere, which the editor must be given. */
  replace: (code: string | null, language?: string) => void;
}

export function useDraft(user: string | undefined, problem: string, language: string): Draft {
  const [written, setWritten] = useState<Record<string, string | null>>({});
  const [revision, setRevision] = useState(0);
  const key = (who = '', inLanguage = language) =>
    `odeon.draft/${problem}/${inLanguage}/${who}` as const;
  // What was written before signing in goes with whoever signs in.
  const kept = recall(key(user)) ?? recall(key());

  function save(code: string | null, inLanguage = language): void {
    remember(key('', inLanguage), null);
    remember(key(user, inLanguage), code);
    setWritten((before) => ({...before, [inLanguage]: code}));
  }

  function replace(code: string | null, inLanguage = language): void {
    save(code, inLanguage);
    setRevision(revision + 1);
  }

  return {code: language in written ? (written[language] ?? null) : kept, revision, save, replace};
}
