// A text with its line numbers. However many lines it has, it takes the same few elements: lines
// are all of one height, so a line is found by its place.

import {useEffect, useMemo, useRef, useState} from 'preact/hooks';

type Highlighter = typeof import('./highlight');
type Lines = [first: number, last: number];

// Highlighting more would hold the page up, and some grammars are slow on long lines.
const MAX_HIGHLIGHTED_CHARACTERS = 200_000;
const MAX_HIGHLIGHTED_LINE = 2000;
const LINE_PIXELS = 20;

/** From `#L3` or `#L3-L7`. */
function linesInUrl(): Lines | null {
  const [, first, last = first] = /^#L([1-9]\d*)(?:-L([1-9]\d*))?$/.exec(location.hash) ?? [];
  return first && last ? [Math.min(+first, +last), Math.max(+first, +last)] : null;
}

function prepare(text: string) {
  const lines = text.replace(/(\r\n|\r|\n)$/, '').split(/\r\n|\r|\n/);
  return {
    shown: lines.join('\n'),
    count: lines.length,
    numbers: lines.map((_, at) => at + 1).join('\n'),
    canHighlight:
      text.length <= MAX_HIGHLIGHTED_CHARACTERS &&
      lines.every((line) => line.length <= MAX_HIGHLIGHTED_LINE),
  };
}

export function Listing({text, extension}: {text: string; extension: string | undefined}) {
  const {shown, count, numbers, canHighlight} = useMemo(() => prepare(text), [text]);
  const [highlighter, setHighlighter] = useState<Highlighter | null>(null);
  const [language, setLanguage] = useState('plaintext');
  const [marked, setMarked] = useState(linesInUrl);
  const band = useRef<HTMLDivElement>(null);
  const showMarked = () => requestAnimationFrame(() => band.current?.scrollIntoView());

  useEffect(() => {
    showMarked();
    if (!canHighlight) return;
    void import('./highlight').then((loaded) => {
      setLanguage(loaded.languageOf(shown, extension));
      setHighlighter(loaded);
    });
  }, []);
  useEffect(() => {
    const follow = () => {
      setMarked(linesInUrl());
      showMarked();
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const html = useMemo(() => highlighter?.highlight(shown, language), [highlighter, language]);

  function mark(line: number, extend: boolean): void {
    if (!(line >= 1 && line <= count)) return;
    const hash = extend && marked ? `#L${marked[0]}-L${line}` : `#L${line}`;
    history.replaceState(history.state, '', hash);
    setMarked(linesInUrl());
  }

  return (
    <section class="listing" aria-label="Text">
      <div class="listing-tools">
        <label>
          Line
          <input
            type="number"
            min={1}
            max={count}
            value={marked?.[0] ?? ''}
            onChange={({currentTarget}) => {
              mark(currentTarget.valueAsNumber, false);
              showMarked();
            }}
          />
          of {count.toLocaleString()}
        </label>
        {highlighter && (
          <select
            aria-label="Language"
            value={language}
            onChange={({currentTarget}) => setLanguage(currentTarget.value)}
          >
            {highlighter.languages.map((name) => (
              <option>{name}</option>
            ))}
          </select>
        )}
      </div>
      <div class="listing-scroller" tabIndex={0}>
        <div class="listing-lines" style={{lineHeight: `${LINE_PIXELS}px`}}>
          <pre
            class="line-numbers"
            aria-hidden="true"
            onClick={({offsetY, shiftKey}) => mark(Math.floor(offsetY / LINE_PIXELS) + 1, shiftKey)}
          >
            {numbers}
          </pre>
          <pre class="code">
            {html === undefined ? shown : <span dangerouslySetInnerHTML={{__html: html}} />}
          </pre>
          {marked && marked[0] <= count && (
            <div
              ref={band}
              class="marked-lines"
              style={{
                top: `${(marked[0] - 1) * LINE_PIXELS}px`,
                height: `${(Math.min(marked[1], count) - marked[0] + 1) * LINE_PIXELS}px`,
              }}
            />
          )}
        </div>
      </div>
    </section>
  );
}
