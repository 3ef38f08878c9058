// Finds the highest rate that a server sustains, on a ladder whose rungs are under 10% apart.

const RUNG_RATIO = 1.09;

/** @param {number} rung Rung 0 is one a second. */
function rateAt(rung) {
  return Number((RUNG_RATIO ** rung).toPrecision(3));
}

/**
 * Short trials move away from the expected rate in doubling steps, then bisect. The highest rate
 * that passed must then pass a long trial, or else the next lower one must, and so on. Noise only
 * ever slows a server, so a rate fails only if it fails twice.
 *
 * @template {{verdict: string}} Outcome
 * @param {number} expected
 * @param {(rate: number, length: 'short' | 'long') => Promise<Outcome>} runTrial
 * @returns {Promise<{rate: number, outcome: Outcome}>} Rate 0 if one a second was too many.
 */
export async function findHighestRate(expected, runTrial) {
  /** @type {typeof runTrial} */
  const tryTwice = async (rate, length) => {
    const outcome = await runTrial(rate, length);
    return outcome.verdict === 'passed' ? outcome : runTrial(rate, length);
  };

  let passed = -1;
  let failed = Infinity;
  let rung = Math.round(Math.log(expected) / Math.log(RUNG_RATIO));
  for (let step = 1; failed - passed > 1; step *= 2) {
    const {verdict} = await tryTwice(rateAt(rung), 'short');
    if (verdict === 'passed') passed = rung;
    else failed = rung;

    if (failed === Infinity) rung = passed + step;
    else if (passed < 0) rung = Math.max(0, failed - step);
    else rung = Math.floor((passed + failed) / 2);
  }

  for (rung = Math.max(0, passed); ; rung--) {
    const outcome = await tryTwice(rateAt(rung), 'long');
    if (outcome.verdict === 'passed') return {rate: rateAt(rung), outcome};
    if (rung === 0) return {rate: 0, outcome};
  }
}
