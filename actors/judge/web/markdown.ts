// A statement as nodes of the page. Whoever wrote it, it can run no script and load nothing from
// elsewhere. TeX becomes MathML, which needs no fonts or styles.

import DOMPurify from 'dompurify';
import katex from 'katex';
import {Marked, type TokenizerAndRendererExtension} from 'marked';
import type {Problem} from './shapes';

// As in pandoc, so that "$5 or $6" is money.
const TEX = /^\$\$([^]+?)\$\$|^\$(?!\s)((?:\\[^]|[^\\$])+?)(?<!\s)\$(?!\d)/;

const tex: TokenizerAndRendererExtension = {
  name: 'tex',
  level: 'inline',
  start: (source) => source.indexOf('$'),
  tokenizer(source) {
    const match = TEX.exec(source);
    return match ? {type: 'tex', raw: match[0], text: match[1] ?? match[2]} : undefined;
  },
  renderer: ({raw, text}) =>
    katex.renderToString(text as string, {
      displayMode: raw.startsWith('$$'),
      output: 'mathml',
      strict: false,
      throwOnError: false,
    }),
};

const markdown = new Marked({extensions: [tex]});

/** LaTeX may name a picture with a folder, and without its ending. */
function imageAddress(problem: Problem, source: string): string | undefined {
  const stem = (path: string) => path.replace(/^.*\/|\.(png|jpe?g|pdf|svg)$/gi, '');
  const name = problem.images.find((image) => stem(image) === stem(source));
  return name && `/problems/${problem.id}/images/${encodeURIComponent(name)}`;
}

export function renderQuestion(problem: Problem): DocumentFragment {
  const clean = DOMPurify.sanitize(markdown.parse(problem.question, {async: false}), {
    USE_PROFILES: {html: true, mathMl: true},
    ADD_TAGS: ['semantics', 'annotation'],
    FORBID_TAGS: ['style', 'form', 'input', 'button', 'dialog'],
    FORBID_ATTR: ['style', 'class', 'id', 'srcset'],
    RETURN_DOM_FRAGMENT: true,
  });
  const nodes = clean ?? new DocumentFragment();
  for (const image of nodes.querySelectorAll('img')) {
    const source = image.getAttribute('src') ?? '';
    const address = imageAddress(problem, source);
    if (address) image.src = address;
    else image.replaceWith(`[The figure ${source} cannot be shown.]`);
  }
  return nodes;
}
