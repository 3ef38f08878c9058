import type {Check, SampleRun} from './shapes';
import {Values} from './statement';
import {VerdictName} from './verdict';

export function costOf({timeMs, memoryKb}: Check): string {
  return memoryKb ? `${timeMs} ms · ${(memoryKb / 1024).toFixed(1)} MiB` : '';
}

function Sample({run, number, open}: {run: SampleRun; number: number; open: boolean}) {
  return (
    <details open={open}>
      <summary>
        Sample {number} <VerdictName check={{status: 'done', verdict: run.verdict}} />
      </summary>
      <Values
        values={{
          Input: run.input || undefined,
          Expected: run.expected,
          Actual: run.actual,
          Prints: run.prints || undefined,
        }}
      />
    </details>
  );
}

export function Result({check, isTrial}: {check: Check; isTrial: boolean}) {
  const samples = check.samples ?? [];
  const [first] = samples;
  // There is no right answer to one's own input.
  if (isTrial && check.verdict === 'accepted' && first?.input && first.expected === undefined) {
    return (
      <>
        <p role="status">
          <strong>Finished</strong> <span class="hint">{costOf(check)}</span>
        </p>
        <Values values={{Output: first.actual, Prints: first.prints || undefined}} />
      </>
    );
  }
  const failed = samples.findIndex((run) => run.verdict !== 'accepted');
  const sampleSaysAll = failed >= 0 && check.verdict === 'wrong_answer';
  const hasCount = Boolean(check.total) && check.verdict !== 'compile_error';
  return (
    <>
      <p role="status">
        <VerdictName check={check} />
        {hasCount && ` ${check.passed} of ${check.total} ${isTrial ? 'samples' : 'tests'} passed `}
        <span class="hint">{costOf(check)}</span>
      </p>
      {check.status !== 'done' && (
        <progress aria-label="Tests passed" max={check.total} value={check.total && check.passed} />
      )}
      {check.detail && !sampleSaysAll && <pre class="detail">{check.detail}</pre>}
      {samples.map(
        (run, index) =>
          (isTrial || index === failed) && (
            <Sample key={index} run={run} number={index + 1} open={index === Math.max(0, failed)} />
          ),
      )}
    </>
  );
}
