// What the judge's tests share: problems, solutions and waiting for a verdict.
import assert from 'node:assert/strict';
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expectStatus} from '../support/expect.js';
import {signedIn} from '../support/http.js';
import {REPOSITORY} from '../support/program.js';

export const JUDGE = {set: {services: 'judge'}};
export const FUNCTION_LANGUAGES = ['python', 'javascript', 'typescript', 'java', 'cpp'];

const DEMO = join(REPOSITORY, 'actors/judge/problems/demo');
// The first use of a language on a machine builds its toolkit.
const VERDICT_PATIENCE_MS = 300_000;

export const demoIds = readdirSync(DEMO).map((file) => file.replace('.json', ''));
export const demoProblem = (id) => JSON.parse(readFileSync(join(DEMO, `${id}.json`), 'utf8'));

export const admin = (server) => signedIn(server, 'admin', 'admin');

/** `problem` may be JSON text, for numbers that JavaScript cannot hold. */
export async function save(server, id, problem) {
  const payload = typeof problem === 'string' ? {raw: problem} : {body: problem};
  return expectStatus(await admin(server).send('PUT', `/problems/${id}`, payload), 200);
}

/** `signature` is as in "add(int a, int b) int". Each test is [input, output, sample]. */
export function functionProblem(signature, tests, more = {}) {
  const [, name, params, returns] = /^(\w+)\((.*)\) (\S+)$/.exec(signature);
  const parameter = (text) => ({type: text.split(' ')[0], name: text.split(' ')[1]});
  return stdinProblem(tests, {
    signature: {name, params: params ? params.split(', ').map(parameter) : [], returns},
    ...more,
  });
}

export function stdinProblem(tests, more = {}) {
  const testCases = tests.map(([input, output, sample]) => ({input, output, sample}));
  return {title: 'A problem', question: 'Solve it.', level: 'easy', tags: [], testCases, ...more};
}

/** Puts `body` in the problem's stub. With no stub, it is the whole program. */
export async function solution(client, id, language, body) {
  const path = `/problems/${id}?language=${language}`;
  const {codeStub} = expectStatus(await client.send('GET', path), 200);
  if (codeStub === '') return body;
  if (language !== 'python') return codeStub.replace('{\n\n', () => `{\n${body}\n`);
  return codeStub.replace(/ {8}pass/, () => body.replace(/^/gm, ' '.repeat(8)));
}

/** The body that solves a demo problem. */
export function demoBody(id, language) {
  const file = `solutions/${language === 'typescript' ? 'javascript' : language}.txt`;
  const sections = readFileSync(new URL(file, import.meta.url), 'utf8').split(/^== /m);
  return sections.find((section) => section.startsWith(`${id}\n`)).slice(id.length + 1);
}

export async function submit(client, id, body, {action = 'submit', key} = {}) {
  const reply = await client.send('POST', `/problems/${id}/${action}`, {body, key});
  return expectStatus(reply, 202).id;
}

export async function checked(client, submission) {
  for (const deadline = Date.now() + VERDICT_PATIENCE_MS; Date.now() < deadline;) {
    const check = expectStatus(await client.send('GET', `/check/${submission}?wait=20`), 200);
    if (check.status === 'done') return check;
  }
  throw new Error(`gave up waiting for the verdict of ${submission}`);
}

export async function judge(client, id, body, options) {
  return checked(client, await submit(client, id, body, options));
}

/** Judges a body in its stub. */
export async function judgeBody(client, id, language, body, {input, ...options} = {}) {
  const code = await solution(client, id, language, body);
  return judge(client, id, {language, code, input}, options);
}

export function expectVerdict(check, verdict, detail) {
  assert.equal(check.verdict, verdict, JSON.stringify(check).slice(0, 3000));
  if (detail) assert.match(check.detail, detail);
  return check;
}
