// Waiting for conditions. The deadline only turns a hang into a failure that says what was missing.
import {setTimeout as pause} from 'node:timers/promises';

const PATIENCE_MS = 30_000;
const LONGEST_POLL_MS = 25;

const overdue = (what) => new Error(`gave up waiting for ${what}`);

/** Settles as `promise` does, or fails after the deadline. */
export async function within(what, promise) {
  const error = overdue(what);
  let timer;
  const deadline = new Promise((_, reject) => {
    timer = setTimeout(reject, PATIENCE_MS, error);
  });
  try {
    return await Promise.race([promise, deadline]);
  } finally {
    clearTimeout(timer);
  }
}

/** Asks `probe` until it gives something truthy, and returns that. */
export async function eventually(what, probe, longestPollMs = LONGEST_POLL_MS) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let poll = 1; ; poll = Math.min(poll * 2, longestPollMs)) {
    const found = await probe();
    if (found) return found;
    if (Date.now() > deadline) throw overdue(what);
    await pause(poll);
  }
}
