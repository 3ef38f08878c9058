// What the pastebin's tests share.
import {expectStatus} from '../support/expect.js';

export const pastebin = (set) => ({set: {services: 'paste', ...set}});

export const apiPath = (link) => `/api/v1/paste?shortlink=${link}`;
export const statsPath = (link) => `/api/v1/paste/stats?shortlink=${link}`;
export const textPaths = (link) => [`/raw/${link}`, apiPath(link), `/documents/${link}`];
export const allPaths = (link) => [...textPaths(link), `/p/${link}`, statsPath(link)];

/** The text in the reply to any of `textPaths`. */
export const textIn = ({body, text}) => body?.paste_contents ?? body?.data ?? text;

/** Gives `{shortlink, url, delete_token}`. */
export async function create(client, text, fields = {}, options = {}) {
  const reply = await client.post('/api/v1/paste', {paste_contents: text, ...fields}, options);
  return expectStatus(reply, 201);
}

export const remove = (client, {shortlink, delete_token}) =>
  client.delete(apiPath(shortlink), {headers: {'x-delete-token': delete_token}});

/** The status that each route gives for a link. */
export const statuses = (client, link, method = 'GET') =>
  Promise.all(allPaths(link).map(async (path) => (await client.send(method, path)).status));

export const everywhere = (status) => allPaths('').map(() => status);

export async function hitsOf(client, link) {
  const {months} = expectStatus(await client.get(statsPath(link)), 200);
  return months.reduce((sum, {hits}) => sum + hits, 0);
}
