// Idempotency keys. With no token the key alone guards a stored answer, so it must be unguessable.

const KEY_BYTES = 16;

// Node 18 has no global `crypto`. The name is a variable so that bundlers leave the import alone.
const NODE_CRYPTO: string = ['node', 'crypto'].join(':');
let source = globalThis.crypto;

/** Settles once `newKey` may be called. */
export async function prepareKeys(): Promise<void> {
  source ??= ((await import(NODE_CRYPTO)) as {webcrypto: Crypto}).webcrypto;
}

/** Not `randomUUID`, which browsers withhold from plain-HTTP origins. */
export function newKey(): string {
  const bytes = source.getRandomValues(new Uint8Array(KEY_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
