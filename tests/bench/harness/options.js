// Checks of a suite's command line.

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
