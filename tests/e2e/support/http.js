// An HTTP client that opens a connection for each request, so that none outlives a restart, unless
// the server is given an `agent`.
import http from 'node:http';
import https from 'node:https';
import {text as readText} from 'node:stream/consumers';
import {urlToHttpOptions} from 'node:url';
import {Routes} from './routes.js';
import {within} from './wait.js';

export const bearer = (token) => (token ? {authorization: `Bearer ${token}`} : {});

/**
 * Resolves once the response's head has come. `from` is a loopback address to connect from. A
 * server with TLS has its authority in `ca`.
 */
export function open(server, method, path, {headers, payload, from}) {
  const {request} = server.ca ? https : http;
  // Given a URL, the `https` of Node 18 ignores `path`.
  const {hostname, port} = urlToHttpOptions(new URL(server.url));
  const {agent = false, ca} = server;
  const options = {method, path, headers, localAddress: from, agent, ca};
  const response = new Promise((resolve, reject) => {
    request({hostname, port, ...options}, resolve)
      .on('error', reject)
      .end(payload);
  });
  return within(`the answer to ${method} ${path.slice(0, 100)}`, response);
}

/** `{status, headers, text, body}`, where `body` is the text parsed, if it is JSON. */
export function toReply(status, headers, text) {
  const isJson = text !== '' && /json/.test(headers['content-type']);
  return {status, headers, text, body: isJson ? JSON.parse(text) : undefined};
}

export async function readReply(response) {
  const text = await within('the end of a body', readText(response));
  return toReply(response.statusCode, response.headers, text);
}

class HttpClient extends Routes {
  constructor(server, token) {
    super();
    this.server = server;
    this.token = token;
  }

  /** `body` is sent as JSON, and `raw` as it is. */
  async send(method, path, {body, raw, key, headers, from} = {}) {
    const payload = raw ?? JSON.stringify(body);
    const allHeaders = {
      ...bearer(this.token),
      ...(payload !== undefined && {'content-type': 'application/json'}),
      ...(key !== undefined && {'idempotency-key': key}),
      ...headers,
    };
    const response = await open(this.server, method, path, {headers: allHeaders, payload, from});
    const reply = await readReply(response);
    await this.server.description?.check(method, path, reply);
    return reply;
  }
}

export const withToken = (server, token) => new HttpClient(server, token);
export const anonymous = (server) => new HttpClient(server);
export const signedIn = (server, user, ...roles) => withToken(server, server.token({user, roles}));
