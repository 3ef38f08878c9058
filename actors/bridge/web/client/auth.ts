// The token of a connection: presents it on every new socket, and has it refreshed in time.

import {Backoff, type Timer} from './backoff';
import type {Connection} from './connection';
import {isTransient, type Problem} from './errors';
import {readToken, type User} from './token';

/** A token is refreshed this long before it expires, or at half its life if that is later. */
const REFRESH_MARGIN_MS = 60_000;
/** Timers overflow after 24 days. */
const MAX_REFRESH_DELAY_MS = 24 * 24 * 3_600_000;
/** Tokens that seem expired on arrival, as under a wrong clock, must not cause a tight loop. */
const MIN_REFRESH_DELAY_MS = 500;

export type RefreshToken = () => Promise<string | null>;

export interface AuthListener {
  /** The server has accepted the token. */
  onAccepted(): void;
  /** There is a new token, or none, for the client to adopt. */
  onRefreshed(token: string | null): void;
  /** The server has refused the token, and there is no way to get another. */
  onRefused(problem: Problem): void;
}

export class Auth {
  token: string | null = null;
  user: User | null = null;
  /** Why the server refused the token, until there is another. */
  refusal: Problem | null = null;

  #accepted = false;
  #refreshDue = false;
  #refreshTimer: Timer | undefined;
  #presentTimer: Timer | undefined;
  /** Counts tokens, so that late news of an earlier one is ignored. */
  #generation = 0;
  readonly #backoff = new Backoff();

  constructor(
    private readonly connection: Connection,
    private readonly refreshToken: RefreshToken | undefined,
    private readonly listener: AuthListener,
  ) {}

  /** Whether a write sent now would be made as the right user. */
  get settled(): boolean {
    return this.token === null || this.#accepted;
  }

  setToken(token: string | null): void {
    this.stop();
    this.token = token;
    this.refusal = null;
    this.user = token === null ? null : readToken(token);
    if (!this.user || !this.refreshToken) return;
    const lifeMs = this.user.expiresAt.getTime() - Date.now();
    const delayMs = Math.max(lifeMs - REFRESH_MARGIN_MS, lifeMs / 2);
    if (delayMs < MIN_REFRESH_DELAY_MS) {
      this.#refreshIn(MIN_REFRESH_DELAY_MS + this.#backoff.next());
    } else {
      this.#refreshIn(Math.min(delayMs, MAX_REFRESH_DELAY_MS));
    }
  }

  /** Sends the token, if there is one and a socket to send it on. */
  present(): void {
    if (this.token === null || this.connection.status !== 'open') return;
    const {token} = this;
    this.connection.send({auth: token}, ({status, body}) => {
      if (token !== this.token) return;
      const problem = body as Problem;
      if (status === 200) {
        this.#accepted = true;
        if (this.#lifeIsAhead()) this.#backoff.reset();
        this.listener.onAccepted();
      } else if (isTransient(problem)) {
        this.#presentLater(problem);
      } else {
        this.#refused(problem);
      }
    });
  }

  /** Takes note of a 401, and says whether the message that drew it is worth sending again. */
  recover(problem: Problem): boolean {
    if (this.token === null) return false;
    // The 401 may concern an earlier token, so the answer to `present` decides about this one.
    if (this.#accepted) this.#presentLater(problem);
    return true;
  }

  onDown(): void {
    this.#accepted = false;
    clearTimeout(this.#presentTimer);
  }

  stop(): void {
    this.onDown();
    this.#generation += 1;
    this.#refreshDue = false;
    clearTimeout(this.#refreshTimer);
  }

  #lifeIsAhead(): boolean {
    return (this.user?.expiresAt.getTime() ?? 0) - Date.now() > 2 * MIN_REFRESH_DELAY_MS;
  }

  #presentLater({retryAfter}: Problem): void {
    this.#accepted = false;
    clearTimeout(this.#presentTimer);
    this.#presentTimer = setTimeout(() => this.present(), this.#backoff.next(retryAfter));
  }

  #refused(problem: Problem): void {
    this.#accepted = false;
    this.refusal = problem;
    if (!this.refreshToken) return this.listener.onRefused(problem);
    if (this.#refreshDue) return;
    this.#refreshDue = true;
    this.#refreshIn(this.#backoff.next());
  }

  #refreshIn(delayMs: number): void {
    clearTimeout(this.#refreshTimer);
    this.#refreshTimer = setTimeout(() => void this.#refresh(), delayMs);
  }

  async #refresh(): Promise<void> {
    const generation = this.#generation;
    this.#refreshDue = true;
    let token: string | null;
    try {
      token = (await this.refreshToken?.()) ?? null;
    } catch {
      if (generation === this.#generation) this.#refreshIn(this.#backoff.next());
      return;
    }
    if (generation === this.#generation) this.listener.onRefreshed(token);
  }
}
