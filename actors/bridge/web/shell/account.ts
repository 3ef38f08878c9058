// Who is using this page, and the client that acts for them. A page at the top level remembers
// its token and shares it with other tabs. An embedded one keeps its token in memory only.

import {Client, OdeonError, readToken, type Problem, type User} from '../client';
import {Embedder, isEmbedded} from './embedder';
import {explain} from './explain';
import {Observable} from './observable';
import type {ServerInfo} from './pages';
import {recall, remember} from './preferences';

/** Takes the token out of a `#token=` link, so that it is not bookmarked or passed on. */
export function takeLinkToken(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) history.replaceState(null, '', location.pathname + location.search);
  return token;
}

/** Plain HTTP, for the few calls that must not be made with the current token. */
export async function fetchJson<Body>(path: string, init?: RequestInit): Promise<Body> {
  const response = await fetch(path, {cache: 'no-store', ...init});
  const body: unknown = await response.json();
  if (!response.ok) throw new OdeonError(body as Problem);
  return body as Body;
}

export class Account extends Observable {
  readonly client: Client;
  /** Why the user is not signed in as they expect. */
  notice: string | null = null;
  signInIsOpen = false;

  readonly #embedder: Embedder | undefined;

  constructor(
    readonly info: ServerInfo,
    socketUrl?: string,
  ) {
    super();
    const embedder = isEmbedded ? new Embedder(info.origins, (t) => this.#use(t)) : undefined;
    this.#embedder = embedder;
    this.client = new Client({
      url: socketUrl,
      token: embedder ? null : recall('odeon.token'),
      refreshToken: embedder && (() => embedder.refreshToken()),
      onStatus: () => this.changed(),
      onTokenRefused: (error) => {
        this.signOut();
        this.setNotice(explain(error));
      },
    });
    embedder?.askForToken();
    addEventListener('hashchange', () => void this.followLink(takeLinkToken()));
    addEventListener('storage', ({key}) => {
      if (!embedder && key === 'odeon.token') this.#use(recall(key));
    });
  }

  get user(): User | null {
    return this.client.user;
  }

  /** In a frame, signing in is the embedding page's business, unless it leaves that to guests. */
  get offersSignIn(): boolean {
    return !this.#embedder || (this.info.guests && !this.#embedder.managesUser);
  }

  async signInAsGuest(name: string): Promise<void> {
    const {token} = await fetchJson<{token: string}>('/session', {
      method: 'POST',
      headers: {'Content-Type': 'application/json'},
      body: JSON.stringify({name}),
    });
    this.#keep(token);
  }

  /** Checks the token first, so that a bad one does not displace a good one. */
  async signInWithToken(token: string): Promise<void> {
    if (!readToken(token)) {
      throw new OdeonError({status: 400, code: 'not_a_token', detail: 'That is not a token.'});
    }
    await fetchJson('/info', {headers: {Authorization: `Bearer ${token}`}});
    this.#keep(token);
  }

  async followLink(token: string | null): Promise<void> {
    if (token === null) return;
    try {
      await this.signInWithToken(token);
    } catch (error) {
      this.setNotice(`The sign-in link did not work. ${explain(error)}`);
    }
  }

  signOut(): void {
    this.#keep(null);
  }

  showSignIn(open: boolean): void {
    this.signInIsOpen = open;
    this.changed();
  }

  setNotice(notice: string | null): void {
    this.notice = notice;
    this.changed();
  }

  #keep(token: string | null): void {
    if (!isEmbedded) remember('odeon.token', token);
    this.#use(token);
  }

  #use(token: string | null): void {
    this.client.setToken(token);
    this.notice = null;
    this.signInIsOpen = false;
    this.changed();
  }
}
