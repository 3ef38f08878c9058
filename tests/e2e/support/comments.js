// Live comments as steps of a test. A `client` is an HTTP client or a WebSocket.
import {expectStatus} from './expect.js';

/** The most bytes that a message can have: 2,000 code points of four bytes each. */
export const LARGEST_MESSAGE = '🎬'.repeat(2000);

let videos = 0;

/** An id that no other test in this file uses. */
export const newVideo = () => `video-${++videos}`;

/** The whole numbers from `first` to `last`. */
export const range = (first, last) => Array.from({length: last - first + 1}, (_, at) => first + at);

export const idsOf = (comments) => comments.map((comment) => comment.id);

/** Posts a comment that must be accepted, and returns it. */
export async function post(client, video, message = 'hello', options = {}) {
  return expectStatus(await client.post(`/comments/${video}`, {message}, options), 201);
}

/** Posts `count` comments without waiting in between. Over a WebSocket they keep their order. */
export function postMany(client, video, count, message) {
  return Promise.all(range(1, count).map((n) => post(client, video, message ?? `comment ${n}`)));
}

export async function remove(client, video, id) {
  expectStatus(await client.delete(`/comments/${video}/${id}`), 204);
}

/** The items of every page of a listing, found by following its cursors. */
export async function pagesOf(client, path, query = {}) {
  const pages = [];
  const parameters = new URLSearchParams(query);
  for (;;) {
    const {items, nextCursor} = expectStatus(await client.get(`${path}?${parameters}`), 200);
    pages.push(items);
    if (nextCursor === null) return pages;
    parameters.set('cursor', nextCursor);
  }
}

/** All of a video's comments, oldest first. */
export async function history(client, video) {
  return (await pagesOf(client, `/comments/${video}`, {sort: 'asc', pageSize: 1000})).flat();
}

/** The event that announces `comment`. */
export function eventOf(comment) {
  return {topic: `comments/${comment.videoId}`, seq: comment.id, type: 'comment', data: comment};
}
