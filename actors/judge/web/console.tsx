// What is under the editor: one's own input, and the result.

import {Failure} from '../../bridge/web/shell/failure';
import {Result} from './result';
import type {Problem, Submission} from './shapes';
import type {Judging} from './use-judging';

interface Props {
  problem: Problem;
  /** Null to run on the samples. */
  input: string | null;
  judging: Judging;
  onInput: (input: string | null) => void;
  onEdit: (past: Submission) => void;
}

function OwnInput({problem, input, onInput}: Props) {
  return (
    <div class="own-input">
      <label>
        <input
          type="checkbox"
          checked={input !== null}
          onChange={() => onInput(input === null ? (problem.samples[0]?.input ?? '') : null)}
        />
        Run on my own input
      </label>
      {input !== null && (
        <textarea
          aria-label={problem.signature ? 'The arguments, as a JSON list' : 'Standard input'}
          spellcheck={false}
          value={input}
          onInput={({currentTarget}) => onInput(currentTarget.value)}
        />
      )}
    </div>
  );
}

export function Console(props: Props) {
  const {check, isTrial = false, past, error} = props.judging;
  return (
    <div class="console" role="region" aria-label="Result" tabIndex={0}>
      {!props.problem.interactive && <OwnInput {...props} />}
      <Failure error={error} />
      {check && <Result check={check} isTrial={isTrial} />}
      {past && (
        <>
          <pre class="detail">{past.code}</pre>
          <button class="button" onClick={() => props.onEdit(past)}>
            Edit this code
          </button>
        </>
      )}
    </div>
  );
}
