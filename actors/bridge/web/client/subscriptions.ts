// Subscriptions that outlive sockets and tokens: each resumes after the last event that it got.

import type {Auth} from './auth';
import {Backoff, type Timer} from './backoff';
import type {Connection, Push} from './connection';
import {isTransient, OdeonError, type Problem} from './errors';

export interface TopicEvent<Data = unknown> extends Push {
  data: Data;
}

export interface SubscribeOptions<Event extends TopicEvent = TopicEvent> {
  /** The `seq` to start after. Without it, the stream starts from now. */
  after?: number;
  onEvent: (event: Event) => void;
  /** The stream has started, or resumed. */
  onStart?: () => void;
  /** The stream is interrupted, and will resume by itself. */
  onPause?: () => void;
  /** The stream has ended for good, as with `out_of_range` or `token_required`. */
  onError?: (error: OdeonError) => void;
}

export interface Subscription {
  close(): void;
}

interface Stream {
  readonly topic: string;
  readonly options: SubscribeOptions;
  readonly backoff: Backoff;
  after: number | undefined;
  state: 'idle' | 'asked' | 'flowing';
  retry?: Timer;
}

export class Subscriptions {
  readonly #streams = new Map<string, Stream>();

  constructor(
    private readonly connection: Connection,
    private readonly auth: Auth,
  ) {}

  add(topic: string, options: SubscribeOptions): Subscription {
    if (this.#streams.has(topic)) throw new Error(`This client already subscribes to ${topic}`);
    const {after} = options;
    const stream: Stream = {topic, options, after, backoff: new Backoff(), state: 'idle'};
    this.#streams.set(topic, stream);
    this.#ask(stream);
    return {close: () => this.#remove(stream)};
  }

  /** Asks for every stream that is not flowing. */
  flush(): void {
    for (const stream of this.#streams.values()) this.#ask(stream);
  }

  onPush(push: Push): void {
    const stream = this.#streams.get(push.topic);
    // Until the answer to `subscribe`, events are those of an earlier subscription to the topic.
    if (stream?.state !== 'flowing') return;
    if (push.type === 'end') return this.#onProblem(stream, push.data as Problem);
    stream.after = push.seq;
    stream.backoff.reset();
    stream.options.onEvent(push);
  }

  onDown(): void {
    for (const stream of this.#streams.values()) {
      const wasFlowing = stream.state === 'flowing';
      stream.state = 'idle';
      clearTimeout(stream.retry);
      if (wasFlowing) stream.options.onPause?.();
    }
  }

  clear(): void {
    for (const stream of this.#streams.values()) clearTimeout(stream.retry);
    this.#streams.clear();
  }

  #ask(stream: Stream): void {
    if (stream.state !== 'idle' || this.connection.status !== 'open') return;
    clearTimeout(stream.retry);
    stream.state = 'asked';
    this.connection.send({subscribe: stream.topic, after: stream.after}, ({status, body}) => {
      if (!this.#isCurrent(stream)) return;
      if (status !== 200) return this.#onProblem(stream, body as Problem);
      stream.state = 'flowing';
      stream.after = (body as {after?: number} | undefined)?.after ?? stream.after;
      stream.options.onStart?.();
    });
  }

  #onProblem(stream: Stream, problem: Problem): void {
    const wasFlowing = stream.state === 'flowing';
    stream.state = 'idle';
    if (problem.status === 401 ? this.auth.recover(problem) : isTransient(problem)) {
      stream.retry = setTimeout(() => this.#ask(stream), stream.backoff.next(problem.retryAfter));
      if (wasFlowing) stream.options.onPause?.();
    } else {
      this.#remove(stream);
      stream.options.onError?.(new OdeonError(problem));
    }
  }

  #remove(stream: Stream): void {
    if (!this.#isCurrent(stream)) return;
    this.#streams.delete(stream.topic);
    clearTimeout(stream.retry);
    if (stream.state !== 'idle') this.connection.send({unsubscribe: stream.topic});
  }

  #isCurrent(stream: Stream): boolean {
    return this.#streams.get(stream.topic) === stream;
  }
}
