// The page that has this one in a frame, as a source of tokens. Only the parent window is heard,
// and only if its origin is this server's own or a listed one.

const ANSWER_TIMEOUT_MS = 5_000;

export const isEmbedded = window.parent !== window;

export class Embedder {
  /** Whether the parent has ever answered, and so decides who is signed in. */
  managesUser = false;

  constructor(origins: string[], onToken: (token: string | null) => void) {
    const trusted = [location.origin, ...origins];
    addEventListener('message', ({source, origin, data}) => {
      if (source !== window.parent || !trusted.includes(origin)) return;
      const {type, token} = (data ?? {}) as Record<string, unknown>;
      if (type !== 'odeon:token' || (typeof token !== 'string' && token !== null)) return;
      this.managesUser = true;
      onToken(token);
    });
  }

  /** The answer, if any, comes to `onToken`. */
  askForToken(): void {
    // The request holds nothing private, and a frame cannot always tell its parent's origin.
    window.parent.postMessage({type: 'odeon:token-request'}, '*');
  }

  /**
   * Serves as a client's `refreshToken`. It always ends in a rejection, which makes the client
   * ask again unless `onToken` has given it a new token by then.
   */
  refreshToken(): Promise<never> {
    this.askForToken();
    return new Promise((_, reject) => {
      setTimeout(() => reject(new Error('The embedding page gave no token')), ANSWER_TIMEOUT_MS);
    });
  }
}
