// A connection to one Odeon server that hides broken sockets, busy moments and expiring tokens.

import {Auth, type RefreshToken} from './auth';
import {Connection, type SocketConstructor, type Status} from './connection';
import {OdeonError, type Problem} from './errors';
import {prepareKeys} from './keys';
import {Requests, type Method, type Reply, type RequestOptions} from './requests';
import {
  Subscriptions,
  type SubscribeOptions,
  type Subscription,
  type TopicEvent,
} from './subscriptions';
import {readToken, type User} from './token';

const MESSAGE_TOO_LARGE = 1009;
const CLOSED = {status: 503, code: 'client_closed', detail: 'The client has been closed.'};
const USER_CHANGED = {status: 401, code: 'user_changed', detail: 'The user has changed.'};

export interface ClientOptions {
  /** The server, or the full address of its `/ws`. In a page, the page's own origin by default. */
  url?: string;
  token?: string | null;
  /** Called before the token expires, and if it is refused. Null signs out; a throw is retried. */
  refreshToken?: RefreshToken;
  /** The token was refused and there is no `refreshToken`. The client goes on without one. */
  onTokenRefused?: (error: OdeonError) => void;
  onStatus?: (status: Status) => void;
  /** For Node: the class that the package `ws` exports. */
  WebSocket?: SocketConstructor;
}

function socketUrl(address = '/'): string {
  const url = new URL(address, globalThis.location?.href);
  url.protocol = url.protocol.replace('http', 'ws');
  if (url.pathname === '/') url.pathname = '/ws';
  url.hash = '';
  return url.href;
}

export class Client {
  readonly #options: ClientOptions;
  readonly #connection: Connection;
  readonly #auth: Auth;
  readonly #requests: Requests;
  readonly #subscriptions: Subscriptions;

  constructor(options: ClientOptions = {}) {
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError('There is no global WebSocket: pass one as an option');
    this.#options = options;
    this.#connection = new Connection(socketUrl(options.url), Socket, {
      onUp: () => this.#onUp(),
      onDown: (closeCode) => this.#onDown(closeCode),
      onPush: (push) => this.#subscriptions.onPush(push),
    });
    this.#auth = new Auth(this.#connection, options.refreshToken, {
      onAccepted: () => this.#flush(),
      onRefreshed: (token) => this.setToken(token),
      onRefused: (problem) => this.#onTokenRefused(problem),
    });
    this.#requests = new Requests(this.#connection, this.#auth);
    this.#subscriptions = new Subscriptions(this.#connection, this.#auth);
    this.#auth.setToken(options.token ?? null);
    void prepareKeys().then(() => this.#connection.open());
  }

  get status(): Status {
    return this.#connection.status;
  }

  get user(): User | null {
    return this.#auth.user;
  }

  /** Resolves with a 2xx reply, and rejects with an `OdeonError` otherwise. */
  request<Body>(method: Method, path: string, options: RequestOptions = {}): Promise<Reply<Body>> {
    if (this.status === 'closed') return Promise.reject(new OdeonError(CLOSED));
    return this.#requests.add(method, path, options) as Promise<Reply<Body>>;
  }

  async get<Body>(path: string): Promise<Body> {
    return (await this.request<Body>('GET', path)).body;
  }

  async post<Body>(path: string, body?: unknown): Promise<Body> {
    return (await this.request<Body>('POST', path, {body})).body;
  }

  async put<Body>(path: string, body: unknown): Promise<Body> {
    return (await this.request<Body>('PUT', path, {body})).body;
  }

  async delete<Body = void>(path: string): Promise<Body> {
    return (await this.request<Body>('DELETE', path)).body;
  }

  /** One subscription to a topic at a time. */
  subscribe<Event extends TopicEvent>(
    topic: string,
    options: SubscribeOptions<Event>,
  ): Subscription {
    if (this.status === 'closed') throw new OdeonError(CLOSED);
    return this.#subscriptions.add(topic, options as SubscribeOptions);
  }

  /** Replaces the token; null signs out. A change of user fails the writes still unanswered. */
  setToken(token: string | null): void {
    this.#adopt(token, USER_CHANGED);
  }

  /** Ends all subscriptions and fails all unanswered requests. */
  close(): void {
    if (this.status === 'closed') return;
    this.#connection.close();
    this.#auth.stop();
    this.#subscriptions.clear();
    this.#requests.abandon('all', CLOSED);
    this.#options.onStatus?.('closed');
  }

  #adopt(token: string | null, reasonIfUserChanges: Problem): void {
    if (this.status === 'closed') return;
    const hadToken = this.#auth.token !== null;
    const sameUser =
      token === null ? !hadToken : hadToken && readToken(token)?.id === this.user?.id;
    // Keys belong to a user, so a write sent again as another could apply twice.
    if (!sameUser) this.#requests.abandon('writes', reasonIfUserChanges);
    this.#auth.setToken(token);
    // Only a new socket makes the server forget a user, and end that user's private streams.
    if (hadToken && !sameUser) this.#connection.restart();
    else this.#auth.present();
  }

  #onTokenRefused(problem: Problem): void {
    this.#adopt(null, problem);
    this.#options.onTokenRefused?.(new OdeonError(problem));
  }

  #onUp(): void {
    this.#auth.present();
    this.#flush();
    this.#options.onStatus?.('open');
  }

  #onDown(closeCode?: number): void {
    this.#auth.onDown();
    this.#subscriptions.onDown();
    this.#requests.onDown(closeCode === MESSAGE_TOO_LARGE);
    this.#options.onStatus?.('connecting');
  }

  #flush(): void {
    this.#subscriptions.flush();
    this.#requests.flush();
  }
}
