import assert from 'node:assert/strict';
import {bearer, open, readReply} from './http.js';
import {Stream} from './stream.js';

class EventSource extends Stream {
  /** Each block as it came, as in `{id, data}`. A comment line is the field with no name. */
  blocks = [];
  #unfinished = '';

  constructor(response) {
    super();
    this.response = response;
    response.setEncoding('utf8');
    response.on('data', (text) => this.#read(text));
    response.on('error', () => (this.isOver = true));
    response.on('close', () => (this.isOver = true));
  }

  #read(text) {
    const blocks = (this.#unfinished + text).split('\n\n');
    this.#unfinished = blocks.pop();
    for (const block of blocks) {
      const lines = block.split('\n').map((line) => /^([^:]*):? ?(.*)$/s.exec(line).slice(1));
      const fields = Object.fromEntries(lines);
      this.blocks.push(fields);
      if (fields.data) this.receive(JSON.parse(fields.data));
    }
  }
}

/** Opens `/events/{target}`, where `target` is a topic and perhaps a query. Gives its `Stream`. */
export async function listen(server, target, {token, headers} = {}) {
  const response = await open(server, 'GET', `/events/${target}`, {
    headers: {accept: 'text/event-stream', ...bearer(token), ...headers},
  });
  if (response.statusCode !== 200) assert.fail((await readReply(response)).text);
  return new EventSource(response);
}
