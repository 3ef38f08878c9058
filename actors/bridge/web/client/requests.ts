// Requests that await an answer. Each is sent again, a write under the same key, until it has a
// final answer or its time is up.

import type {Auth} from './auth';
import {Backoff, type Timer} from './backoff';
import type {Answer, Connection} from './connection';
import {isTransient, OdeonError, type Problem} from './errors';
import {newKey} from './keys';

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_UNANSWERED = 10_000;

const UNREACHABLE = {status: 503, code: 'unavailable', detail: 'The server cannot be reached.'};
const BACKLOG = {status: 503, code: 'overloaded', detail: 'Too many requests await an answer.'};
const TOO_LARGE = {status: 413, code: 'too_large', detail: 'The request is too large.'};
const UNKNOWN = {
  status: 504,
  code: 'outcome_unknown',
  detail: 'The write may or may not have been applied. Retry it with the same key.',
};

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export interface RequestOptions {
  body?: unknown;
  /** Made up for each write unless given. */
  idempotencyKey?: string;
  /** How long to keep trying. */
  timeoutMs?: number;
}

export interface Reply<Body = unknown> {
  status: number;
  body: Body;
}

interface Request {
  readonly message: {method: Method; path: string; body: unknown; idempotencyKey?: string};
  readonly size: number;
  readonly resolve: (reply: Reply) => void;
  readonly reject: (error: OdeonError) => void;
  readonly backoff: Backoff;
  readonly deadline: number;
  state: 'ready' | 'sent' | 'resting';
  /** An earlier attempt may have been applied. */
  inDoubt: boolean;
  lastProblem: Problem;
  timers: {deadline: Timer; rest?: Timer};
}

function isWrite(request: Request): boolean {
  return request.message.method !== 'GET';
}

export class Requests {
  /** In the order made, which is the order in which a new socket gets them. */
  readonly #unanswered = new Set<Request>();

  constructor(
    private readonly connection: Connection,
    private readonly auth: Auth,
  ) {}

  add(method: Method, path: string, options: RequestOptions): Promise<Reply> {
    const {body, idempotencyKey, timeoutMs = DEFAULT_TIMEOUT_MS} = options;
    return new Promise((resolve, reject) => {
      if (this.#unanswered.size >= MAX_UNANSWERED) throw new OdeonError(BACKLOG);
      // A copy, since the caller may change the body before it is sent again.
      const json = JSON.stringify({method, path, body, idempotencyKey});
      const request: Request = {
        message: JSON.parse(json) as Request['message'],
        size: new TextEncoder().encode(json).length,
        resolve,
        reject,
        backoff: new Backoff(),
        deadline: Date.now() + timeoutMs,
        state: 'ready',
        inDoubt: false,
        lastProblem: UNREACHABLE,
        timers: {deadline: setTimeout(() => this.#onDeadline(request), timeoutMs)},
      };
      this.#unanswered.add(request);
      this.#send(request);
    });
  }

  /** Sends all that was waiting for a socket or a token. */
  flush(): void {
    for (const request of this.#unanswered) this.#send(request);
  }

  /** The socket is lost, and with it the answers to all that was sent. */
  onDown(messageWasTooLarge: boolean): void {
    const sent = [...this.#unanswered].filter(({state}) => state === 'sent');
    for (const request of sent) request.state = 'ready';
    // The server does not say which it was, but the largest is sure to be over the limit.
    if (messageWasTooLarge && sent.length > 0) {
      this.#fail(
        sent.reduce((largest, other) => (other.size > largest.size ? other : largest)),
        new OdeonError(TOO_LARGE),
      );
    }
    for (const request of sent) request.inDoubt = true;
  }

  abandon(which: 'all' | 'writes', problem: Problem): void {
    for (const request of this.#unanswered) {
      if (which === 'all' || isWrite(request)) this.#giveUp(request, problem);
    }
  }

  #send(request: Request): void {
    if (request.state !== 'ready' || this.connection.status !== 'open') return;
    if (isWrite(request)) {
      if (!this.auth.settled) return;
      request.message.idempotencyKey ??= newKey();
    }
    request.state = 'sent';
    this.connection.send(request.message, (answer) => this.#onAnswer(request, answer));
  }

  #onAnswer(request: Request, {status, body}: Answer): void {
    if (!this.#unanswered.has(request)) return;
    if (status < 400) {
      this.#forget(request);
      return request.resolve({status, body});
    }
    const problem = body as Problem;
    request.state = 'resting';
    request.lastProblem = problem;
    request.inDoubt ||= status === 504;
    if (status === 401 ? this.auth.recover(problem) : isTransient(problem)) {
      this.#rest(request, problem);
    } else {
      this.#fail(request, new OdeonError(problem));
    }
  }

  #rest(request: Request, problem: Problem): void {
    const delayMs = request.backoff.next(problem.retryAfter);
    if (Date.now() + delayMs >= request.deadline) return this.#giveUp(request, problem);
    request.timers.rest = setTimeout(() => {
      request.state = 'ready';
      this.#send(request);
    }, delayMs);
  }

  #onDeadline(request: Request): void {
    this.#giveUp(request, this.auth.refusal ?? request.lastProblem);
  }

  /** Fails with `problem` only if the request is sure not to have been applied. */
  #giveUp(request: Request, problem: Problem): void {
    const unknown = isWrite(request) && (request.inDoubt || request.state === 'sent');
    const {idempotencyKey} = request.message;
    this.#fail(request, new OdeonError(unknown ? UNKNOWN : problem, idempotencyKey));
  }

  #fail(request: Request, error: OdeonError): void {
    this.#forget(request);
    request.reject(error);
  }

  #forget(request: Request): void {
    this.#unanswered.delete(request);
    clearTimeout(request.timers.deadline);
    clearTimeout(request.timers.rest);
  }
}
