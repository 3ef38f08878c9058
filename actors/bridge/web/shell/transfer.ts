// For what is too large for the WebSocket, or is a file.

import {OdeonError, type Problem} from '../client';
import {recall} from './preferences';

export interface Transfer {
  headers?: Record<string, string>;
  body?: string | Blob;
}

/** Over HTTP, as the user who is signed in. */
export function fetchAsUser(method: string, path: string, options: Transfer = {}) {
  const token = recall('odeon.token');
  const headers = {...(token && {Authorization: `Bearer ${token}`}), ...options.headers};
  return fetch(path, {method, headers, body: options.body});
}

/** Rejects with an `OdeonError` unless the answer is a 2xx. */
export async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  throw new OdeonError((await response.json()) as Problem);
}

export function download(name: string, contents: Blob): void {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(contents);
  anchor.download = name;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
