/** An RFC 9457 problem, as the server sends it. Some codes add fields. */
export interface Problem {
  status: number;
  code: string;
  detail: string;
  /** Seconds to wait, with 429 and 503. */
  retryAfter?: number;
  [field: string]: unknown;
}

/** A refusal by the server, or a request that the client gave up on. */
export class OdeonError extends Error {
  override readonly name = 'OdeonError';
  readonly status: number;
  readonly code: string;

  constructor(
    readonly problem: Problem,
    /** With `outcome_unknown`: send the write again with this key, and it applies only once. */
    readonly idempotencyKey?: string,
  ) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/**
 * Whether the same message may succeed later. Other 429s, such as slow mode, are an entity's
 * answer, which a retry with the same key would only repeat.
 */
export function isTransient({status, code}: Problem): boolean {
  return code === 'rate_limited' || status === 503 || status === 504;
}
