// A suite's command line.

import {parseArgs} from 'node:util';

const COMMON = {
  'no-build': ['', 'Install and build nothing'],
  programs: ['DIR', 'Where the programs are, and where their data goes', 'build'],
  help: ['', 'Show this'],
};

/**
 * Each option is `[its value, its meaning, its default]`. One with no value is a switch, and one
 * whose value is NAMES or KEY=VALUE may be repeated. Exits after `--help`.
 * @param {string} suite
 * @param {Record<string, string[]>} own
 */
export function readOptions(suite, own) {
  const all = Object.entries({...own, ...COMMON});
  const declare = ([name, [value, , usual]]) => {
    const multiple = ['NAMES', 'KEY=VALUE'].includes(value);
    return [name, {type: value ? 'string' : 'boolean', multiple, ...(usual && {default: usual})}];
  };
  const {values} = parseArgs({options: Object.fromEntries(all.map(declare))});
  if (!values.help) return values;
  console.log(`Usage: scripts/bench ${suite} [--runs N] [OPTION]...\n`);
  for (const [name, [value, meaning, usual]] of all) {
    console.log(`  ${`--${name} ${value}`.padEnd(18)}${meaning}${usual ? ` (${usual})` : ''}`);
  }
  console.log('\nNAMES are separated by commas. The report goes to standard output.');
  process.exit(0);
}

/** The option with which `choose` picks some of `items`. */
export const someOf = (items) => [
  'NAMES',
  `Only these of: ${items.map(({name}) => name).join(', ')}`,
];

/**
 * @template {{name: string}} Item
 * @param {Item[]} items
 * @param {string[] | undefined} lists Without any, all items are chosen.
 */
export function choose(items, lists) {
  const known = items.map(({name}) => name);
  const names = lists?.flatMap((list) => list.split(',')) ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${known.join(', ')}`);
  return items.filter(({name}) => names.includes(name));
}

/** @param {string | undefined} text */
export function positiveNumber(text) {
  if (text === undefined) return undefined;
  if (!(Number(text) > 0)) throw new Error(`"${text}" is not a positive number`);
  return Number(text);
}
