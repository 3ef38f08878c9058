// The pastebin's routes. They go over HTTP, since a paste may be larger than a WebSocket message.

import {accepted, fetchAsUser, type Transfer} from '../../bridge/web/shell/transfer';

export interface Draft {
  paste_contents: string;
  expiration_length_in_minutes: number | null;
  burn_after_reading: boolean;
}

export interface NewLink {
  shortlink: string;
  url: string;
  delete_token: string;
}

export interface Paste extends Draft {
  created_at: string;
  expires_at?: string;
}

export interface MonthOfHits {
  month: string;
  hits: number;
}

/** Rejects with an `OdeonError` unless the answer is a 2xx. */
export async function send(method: string, path: string, options?: Transfer): Promise<Response> {
  const response = await fetchAsUser(method, path, options);
  // The answer to a HEAD does not say why. A GET that counts no hit is refused for the same cause.
  if (method === 'HEAD' && !response.ok) await send('GET', path.replace('?', '/stats?'));
  return accepted(response);
}

const pathOf = (link: string, part = '') =>
  `/api/v1/paste${part}?${new URLSearchParams({shortlink: link})}`;

export async function createPaste(draft: Draft, key: string): Promise<NewLink> {
  const headers = {'Content-Type': 'application/json', 'Idempotency-Key': key};
  const response = await send('POST', '/api/v1/paste', {headers, body: JSON.stringify(draft)});
  return (await response.json()) as NewLink;
}

/** Neither counts a hit nor burns the paste. */
export async function burnsAfterReading(link: string): Promise<boolean> {
  return (await send('HEAD', pathOf(link))).headers.has('X-Burn-After-Reading');
}

export async function readPaste(link: string): Promise<Paste> {
  return (await (await send('GET', pathOf(link))).json()) as Paste;
}

export async function readHits(link: string): Promise<MonthOfHits[]> {
  const response = await send('GET', pathOf(link, '/stats'));
  return ((await response.json()) as {months: MonthOfHits[]}).months;
}

export async function deletePaste(link: string, token: string): Promise<void> {
  await send('DELETE', pathOf(link), {headers: {'X-Delete-Token': token}});
}
