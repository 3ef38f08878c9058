import {useLayoutEffect, useRef} from 'preact/hooks';
import {renderQuestion} from './markdown';
import type {Problem} from './shapes';

/** Labelled pieces of text. One that is undefined is left out. */
export function Values({values}: {values: Record<string, string | undefined>}) {
  return (
    <dl class="values">
      {Object.entries(values).map(
        ([label, text]) =>
          text !== undefined && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <pre>{text}</pre>
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Statement({problem}: {problem: Problem}) {
  const question = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => question.current?.replaceChildren(renderQuestion(problem)),
    [problem.question],
  );
  const names = problem.signature?.params.map(({name}) => name).join(', ');
  return (
    <article class="statement">
      <h1>{problem.title}</h1>
      <p class="facts">
        <span class={`level ${problem.level}`}>{problem.level}</span>
        {problem.hidden && <span class="chip">hidden</span>}
        <span>
          {problem.timeLimitMs / 1000} s {problem.signature ? 'for all tests' : 'for each test'}
        </span>
        <span>{problem.memoryLimitMb} MiB</span>
        {problem.tags.map((tag) => (
          <a key={tag} class="chip" href={`?tag=${encodeURIComponent(tag)}`}>
            {tag}
          </a>
        ))}
      </p>
      <div class="question" ref={question} />
      {problem.samples.map(({input, output}, index) => (
        <section key={index}>
          <h2>Sample {index + 1}</h2>
          <Values
            values={
              names ? {[names]: input.slice(1, -1), Answer: output} : {Input: input, Output: output}
            }
          />
        </section>
      ))}
      {problem.refusedLanguages.map(({reason}) => (
        <p key={reason} class="hint">
          Note: {reason}.
        </p>
      ))}
    </article>
  );
}
