/**
 * The verbs of a client, over whichever transport defines `send(method, path, options)`. Each
 * gives `{status, body}`. The option `key` is an idempotency key.
 */
export class Routes {
  get(path, options) {
    return this.send('GET', path, options);
  }

  post(path, body, options) {
    return this.send('POST', path, {body, ...options});
  }

  put(path, body, options) {
    return this.send('PUT', path, {body, ...options});
  }

  delete(path, options) {
    return this.send('DELETE', path, options);
  }
}
