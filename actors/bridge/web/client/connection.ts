// One WebSocket at a time, replaced whenever it closes or falls silent. It matches answers to
// messages; a message whose socket is lost gets no answer, and its sender learns that by `onDown`.

import {Backoff, type Timer} from './backoff';

/** A socket that is silent for one period is probed, and after another it is replaced. */
const SILENCE_MS = 10_000;
/** Only a socket that lasted this long resets the back-off. */
const STABLE_MS = 5_000;

export type Status = 'connecting' | 'open' | 'closed';
export type SocketConstructor = new (url: string) => WebSocket;

export interface Answer {
  id: number;
  status: number;
  body?: unknown;
}

export interface Push {
  topic: string;
  seq: number;
  type: string;
  data: unknown;
}

export interface ConnectionListener {
  onUp(): void;
  onDown(closeCode?: number): void;
  onPush(push: Push): void;
}

export class Connection {
  status: Status = 'connecting';

  #socket: WebSocket | undefined;
  #openedAt = 0;
  #silentPeriods = 0;
  #nextId = 1;
  #watchdog: ReturnType<typeof setInterval> | undefined;
  #retry: Timer | undefined;
  readonly #awaited = new Map<number, (answer: Answer) => void>();
  readonly #backoff = new Backoff();

  constructor(
    private readonly url: string,
    private readonly Socket: SocketConstructor,
    private readonly listener: ConnectionListener,
  ) {}

  open(): void {
    if (this.status === 'closed') return;
    const socket = new this.Socket(this.url);
    this.#socket = socket;
    this.#silentPeriods = 0;
    this.#watchdog = setInterval(() => this.#checkSilence(), SILENCE_MS);
    socket.onopen = () => {
      this.status = 'open';
      this.#openedAt = Date.now();
      this.#silentPeriods = 0;
      this.listener.onUp();
    };
    socket.onmessage = ({data}) => this.#receive(JSON.parse(data as string) as Answer | Push);
    socket.onclose = ({code}) => this.#replace(code);
    // A close always follows, but Node's `ws` throws an error that has no handler.
    socket.onerror = () => {};
  }

  /** Sends a message, which must not have an `id`. The status must be `open`. */
  send(message: object, onAnswer?: (answer: Answer) => void): void {
    const id = this.#nextId++;
    if (onAnswer) this.#awaited.set(id, onAnswer);
    this.#socket?.send(JSON.stringify({id, ...message}));
  }

  /** Starts again with a socket on which the server knows no token and no subscription. */
  restart(): void {
    if (this.status !== 'open') return;
    this.#discard('connecting');
    this.open();
    this.listener.onDown();
  }

  close(): void {
    this.#discard('closed');
  }

  #receive(message: Answer | Push): void {
    this.#silentPeriods = 0;
    if (!('id' in message)) return this.listener.onPush(message);
    const onAnswer = this.#awaited.get(message.id);
    this.#awaited.delete(message.id);
    onAnswer?.(message);
  }

  // A browser hides pings, and may take many minutes to notice a dead network by itself.
  #checkSilence(): void {
    this.#silentPeriods += 1;
    if (this.status !== 'open' || this.#silentPeriods > 2) this.#replace();
    else if (this.#silentPeriods === 2) this.send({method: 'GET', path: '/healthz'});
  }

  #replace(closeCode?: number): void {
    const wasOpen = this.status === 'open';
    if (wasOpen && Date.now() - this.#openedAt >= STABLE_MS) this.#backoff.reset();
    this.#discard('connecting');
    this.#retry = setTimeout(() => this.open(), this.#backoff.next());
    if (wasOpen) this.listener.onDown(closeCode);
  }

  #discard(status: Status): void {
    this.status = status;
    clearInterval(this.#watchdog);
    clearTimeout(this.#retry);
    this.#awaited.clear();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
