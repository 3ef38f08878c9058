import assert from 'node:assert/strict';
import {signedIn} from './http.js';

/** A node's figures, each under its name and labels as they are written. */
export async function scrape(node) {
  const {status, text, headers} = await signedIn(node, 'monitor', 'admin').get('/metrics');
  assert.equal(status, 200);
  assert.match(headers['content-type'], /^text\/plain; version=0.0.4/);
  const samples = text.matchAll(/^([^#].*) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, series, value]) => [series, Number(value)]));
}
