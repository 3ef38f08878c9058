// Colours code. It is a module of its own so that the editor need not load it.

import hljs from 'highlight.js/lib/common';

const SAMPLE_CHARACTERS = 3000;
/** Prose scores a little in most languages, so a guess needs more than that. */
const LEAST_RELEVANCE = 5;

export const languages = hljs.listLanguages().sort();

/** The language that an extension names, or else that the text looks like. */
export function languageOf(text: string, extension: string | undefined): string {
  const named = extension && hljs.getLanguage(extension);
  if (named) return languages.find((name) => hljs.getLanguage(name) === named) ?? 'plaintext';
  const guess = hljs.highlightAuto(text.slice(0, SAMPLE_CHARACTERS));
  return (guess.relevance >= LEAST_RELEVANCE && guess.language) || 'plaintext';
}

/** HTML in which all of the text is escaped, and the only elements are spans. */
export function highlight(text: string, language: string): string {
  return hljs.highlight(text, {language, ignoreIllegals: true}).value;
}
