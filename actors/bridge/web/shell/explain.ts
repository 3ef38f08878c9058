import {OdeonError} from '../client';

const UNREACHABLE = 'The server cannot be reached. Try again in a moment.';

const WORDING: Record<string, string> = {
  token_required: 'Sign in first.',
  token_expired: 'Your sign-in has expired.',
  token_invalid: 'This server does not accept that token.',
  forbidden: 'You are not allowed to do that.',
  rate_limited: 'That was too many requests. Wait a moment.',
  out_of_range: 'Some updates were missed. Catching up…',
  overloaded: 'The server is busy. Try again in a moment.',
  unavailable: UNREACHABLE,
  storage_failed: 'The server cannot save anything at the moment.',
  outcome_unknown: 'The server did not confirm that. It is safe to try again.',
};

/** A sentence for the person at the page. Codes with no wording here use the server's own. */
export function explain(error: unknown): string {
  if (!(error instanceof OdeonError)) return UNREACHABLE;
  return WORDING[error.code] ?? error.message;
}
