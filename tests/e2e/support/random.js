import {createHash, randomInt} from 'node:crypto';

/** Random choices for one test. It prints its seed; `ODEON_SEED` repeats the same choices. */
export function seededRandom(t) {
  const seed = process.env.ODEON_SEED ?? randomInt(2 ** 32);
  t.diagnostic(`ODEON_SEED=${seed}`);
  let draws = 0;
  const below = (bound) =>
    createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE() % bound;
  return {
    below,
    between: (least, most) => least + below(most - least + 1),
    pick: (choices) => choices[below(choices.length)],
  };
}
