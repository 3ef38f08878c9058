// What both servers are asked.

import {setTimeout as sleep} from 'node:timers/promises';
import {sign} from '../../e2e/support/tokens.js';
import {odeonSecret} from '../harness/odeon.js';

export const CONTESTANTS = 100_000;
export const VERDICTS = 1_000_000;
export const CLIENTS = 64;
export const ROWS = 100;
export const DEEP_PAGE = 500;
/** Over twice the average of a million in 90 minutes. */
export const VERDICTS_PER_SECOND = 400;

const BATCHES_PER_SECOND = 20;
/** Fixed, so that a user has one token in all trials. */
const EXPIRY = Date.UTC(2100, 0) / 1000;

/** Of the form that redis-benchmark draws. */
export const userOf = (number) => `user-${String(number).padStart(12, '0')}`;

export const tokenOf = (sub, roles, secret = odeonSecret) =>
  sign({sub, roles, exp: EXPIRY}, {secret});

/** Runs `load`, and meanwhile has `judge(count)` deliver verdicts at a steady rate. */
export async function whileJudging(judge, load) {
  let isLoading = true;
  async function keepJudging() {
    const batches = [];
    for (const start = performance.now(); isLoading;) {
      batches.push(judge(VERDICTS_PER_SECOND / BATCHES_PER_SECOND));
      await sleep(start + (batches.length * 1000) / BATCHES_PER_SECOND - performance.now());
    }
    await Promise.all(batches);
  }
  const [result] = await Promise.all([load().finally(() => (isLoading = false)), keepJudging()]);
  return result;
}
