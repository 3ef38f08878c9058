const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 10_000;

export type Timer = ReturnType<typeof setTimeout>;

/** Delays that double, with jitter so that a crowd cut off together does not return together. */
export class Backoff {
  #ceilingMs = FIRST_DELAY_MS;

  /** The next delay in milliseconds, on top of any wait that the server asked for. */
  next(retryAfterSeconds = 0): number {
    const delayMs = this.#ceilingMs * (0.25 + 0.75 * Math.random());
    this.#ceilingMs = Math.min(this.#ceilingMs * 2, MAX_DELAY_MS);
    return retryAfterSeconds * 1000 + delayMs;
  }

  reset(): void {
    this.#ceilingMs = FIRST_DELAY_MS;
  }
}
