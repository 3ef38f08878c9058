/** What a token says of its holder. */
export interface User {
  id: string;
  name: string;
  roles: string[];
  expiresAt: Date;
}

/** Reads a JWT's claims, or gives null if it is not one. Only the server checks the signature. */
export function readToken(token: string): User | null {
  const [, payload, signature] = token.split('.');
  if (!payload || !signature || !/^[\w.-]+$/.test(token)) return null;
  try {
    const binary = atob(payload.replaceAll('-', '+').replaceAll('_', '/'));
    const json = new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
    const {sub, exp, name, roles} = JSON.parse(json) as Record<string, unknown>;
    if (typeof sub !== 'string' || typeof exp !== 'number') return null;
    return {
      id: sub,
      name: typeof name === 'string' ? name : sub,
      roles: Array.isArray(roles) ? roles.map(String) : [],
      expiresAt: new Date(exp * 1000),
    };
  } catch {
    return null;
  }
}

/** Whether the user holds `role`: as an admin, everywhere, or for the one thing named `scope`. */
export function hasRole(user: User | null, role: string, scope?: string): boolean {
  const accepted = ['admin', role, ...(scope === undefined ? [] : [`${role}:${scope}`])];
  return user?.roles.some((held) => accepted.includes(held)) ?? false;
}
