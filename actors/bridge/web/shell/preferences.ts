// What this browser remembers. Storage may be blocked, and then nothing is remembered.

export type Preference = 'odeon.token' | 'odeon.theme' | 'odeon.language' | `odeon.draft/${string}`;

export function recall(key: Preference): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key: Preference, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    // The value still holds until the page is closed.
  }
}
