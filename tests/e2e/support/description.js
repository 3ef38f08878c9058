// Checks what goes to a server and what comes back against the server's own /openapi.json.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import {expectStatus} from './expect.js';
import {anonymous} from './http.js';
import {REPOSITORY} from './program.js';

/** The codes that any route may give, by status, as the table of errors in the manual has them. */
const COMMON_CODES = new Map(
  [...readFileSync(join(REPOSITORY, 'docs/api.md'), 'utf8').matchAll(/^\| ([\d, ]+) \| (`.*)/gm)]
    .map(([, statuses, codes]) => [
      statuses,
      [...codes.matchAll(/`(\w+)`/g)].map(([, code]) => code),
    ])
    .flatMap(([statuses, codes]) => statuses.split(', ').map((status) => [Number(status), codes])),
);

/** Clients must allow for new members, but a member that is not described is a fault here. */
function closed(_name, value) {
  const isOpen = value?.type === 'object' && value.properties && !value.additionalProperties;
  return isOpen ? {...value, additionalProperties: false} : value;
}

export async function describedBy(server) {
  return new Description(
    expectStatus(await anonymous({url: server.url}).get('/openapi.json'), 200),
  );
}

export class Description {
  /** By name, as in "GET /lots/{lot}". */
  operations = new Map();
  #ajv = addFormats(new Ajv({strict: false, code: {optimize: false}, inlineRefs: false}));
  #validators = new Map();

  constructor(document) {
    this.document = document;
    const {paths, components} = JSON.parse(JSON.stringify(document, closed));
    this.#ajv.addSchema({components}, 'api');
    for (const [path, methods] of Object.entries(paths)) {
      for (const [method, operation] of Object.entries(methods)) {
        const pattern = new RegExp(`^${path.replace(/\{\w+\}/g, '[^/?]+')}(\\?|$)`);
        this.operations.set(`${method.toUpperCase()} ${path}`, {...operation, pattern});
      }
    }
  }

  /** The name of the operation, if there is one. A path with fewer parameters wins. */
  find(method, path) {
    const fits = ([name, {pattern}]) => name.startsWith(`${method} `) && pattern.test(path);
    const names = [...this.operations].filter(fits).map(([name]) => name);
    return names.sort((a, b) => a.split('{').length - b.split('{').length)[0];
  }

  /** Checks a reply that came over HTTP, unless its request is of no operation. */
  check(method, path, {status, headers, text, body}) {
    const name = this.find(method, path);
    if (!name || path === '/' || path.startsWith('/app/')) return;
    const what = `${status} to ${name}`;
    const {responses} = this.operations.get(name);
    const response = responses[status] ?? (status >= 400 ? responses.default : undefined);
    assert.ok(response, `${what} is not described`);
    if (method === 'HEAD' || !response.content) return assert.equal(text, '', what);

    const type = headers['content-type'].split(';')[0];
    assert.ok(response.content[type], `${what} is not described as ${type}`);
    if (body !== undefined) this.#validate(response.content[type].schema, body, what);
    if (status < 400 || body === undefined) return;
    const codes = [...(response['x-codes'] ?? []), ...(COMMON_CODES.get(status) ?? [])];
    assert.ok(codes.includes(body.code), `${what} is not described with the code ${body.code}`);
  }

  /** Checks a request that the server has taken. */
  checkRequest(name, path, body) {
    const {parameters = [], requestBody} = this.operations.get(name);
    for (const [key] of new URL(path, 'http://any').searchParams) {
      const isIt = (parameter) => parameter.in === 'query' && parameter.name === key;
      assert.ok(parameters.some(isIt), `${name} does not describe ?${key}`);
    }
    if (body === undefined) return;
    this.#validate(requestBody.content['application/json'].schema, body, `the body of ${name}`);
  }

  checkEvent(name, event) {
    this.#validate(this.operations.get(name).responses[200]['x-event'], event, `${name}'s event`);
  }

  #validate(schema, value, what) {
    const text = JSON.stringify(schema).replaceAll('"#/', '"api#/');
    if (!this.#validators.has(text))
      this.#validators.set(text, this.#ajv.compile(JSON.parse(text)));
    const isValid = this.#validators.get(text);
    if (isValid(value)) return;
    assert.fail(`${what}: ${JSON.stringify(isValid.errors)} in ${JSON.stringify(value)}`);
  }
}
