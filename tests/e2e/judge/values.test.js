import assert from 'node:assert/strict';
import {before, describe, it} from 'node:test';
import {expectProblem} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {demoBody, expectVerdict, functionProblem, judge, judgeBody, save} from './support.js';
import {FUNCTION_LANGUAGES, JUDGE} from './support.js';

const NODES = 100_000;
const echo = (type, values, more) =>
  functionProblem(
    `echo(${type} value) ${type}`,
    values.map((value) => [[value], value]),
    more,
  );
const RETURN = 'return value;';

describe('values', () => {
  const server = suiteServer(JUDGE);
  const solver = () => signedIn(server, 'solver');

  before(async () => {
    const leftSpine = Array.from({length: 2 * NODES - 2}, (_, at) =>
      at && at % 2 === 0 ? null : 1,
    );
    await save(server, 'deep', functionProblem('maxDepth(tree root) int', [[[leftSpine], NODES]]));
    const text = [
      '',
      '"\\/',
      '\0\b\t\n\r\x1f\x7f',
      'é\u2028世界\ufeff🎬',
      '[],',
      'x'.repeat(200_000),
    ];
    await save(server, 'text', echo('string[][]', [[text, []], [], [[]]]));
    const doubles = [0.1, 1 / 3, 5e-324, 1.7976931348623157e308, -2.2250738585072014e-308, 1e21, 3];
    await save(server, 'doubles', echo('double[]', [doubles], {compare: 'exact'}));
    const extremes = '[9223372036854775807,-9223372036854775808,9007199254740993]';
    const longs = JSON.stringify(echo('long[]', ['EXTREMES'])).replaceAll('"EXTREMES"', extremes);
    await save(server, 'longs', longs);
  });

  for (const language of FUNCTION_LANGUAGES) {
    it(`recursion goes down a tree of ${NODES} nodes in ${language}`, async () => {
      const body = demoBody('maximum-depth-of-binary-tree', language);
      expectVerdict(await judgeBody(solver(), 'deep', language, body), 'accepted');
    });

    it(`text and doubles survive exactly in ${language}`, async () => {
      expectVerdict(await judgeBody(solver(), 'text', language, RETURN), 'accepted');
      expectVerdict(await judgeBody(solver(), 'doubles', language, RETURN), 'accepted');
    });
  }

  it('64-bit integers survive, and one that is off by one is wrong', async () => {
    for (const language of ['python', 'java', 'cpp']) {
      expectVerdict(await judgeBody(solver(), 'longs', language, RETURN), 'accepted');
    }
    const offByOne = 'return value[:2] + [value[2] - 1]';
    expectVerdict(await judgeBody(solver(), 'longs', 'python', offByOne), 'wrong_answer');
  });

  it('a problem with integers beyond 2^53 is refused for JavaScript and TypeScript', async () => {
    for (const language of ['javascript', 'typescript']) {
      const reply = await solver().send('POST', '/problems/longs/submit', {
        body: {language, code: 'function echo(value) { return value; }'},
      });
      expectProblem(reply, 400, 'language_refused', new RegExp(`2\\^53.*${language}`));
    }
    const {body} = await solver().send('GET', '/problems/longs');
    assert.deepEqual(body.languages.sort(), ['cpp', 'java', 'python']);
  });

  it('Java may take and return a List in place of an array', async () => {
    const code = `public class Solution {
      private int echo(int other) { return other; }
      public List<List<String>> echo(List<String[]> value) {
        return value.stream().map(Arrays::asList).collect(Collectors.toList());
      }
    }`;
    expectVerdict(await judge(solver(), 'text', {language: 'java', code}), 'accepted');
  });

  it('a solution may import and declare what it would have had anyway', async () => {
    const python = `from dataclasses import dataclass
@dataclass
class ListNode: next: "ListNode"
class Solution:
  def echo(self, value): return ListNode(value).next`;
    expectVerdict(await judge(solver(), 'doubles', {language: 'python', code: python}), 'accepted');
    const code = "const _ = require('lodash'); class Queue {} const echo = _.clone;";
    expectVerdict(await judge(solver(), 'doubles', {language: 'javascript', code}), 'accepted');
  });

  it('a value of another type is a wrong answer, and a cycle is named', async () => {
    await save(server, 'one', functionProblem('one() int', [[[], 1, true]]));
    for (const body of ['return True', 'return "1"', 'return None', 'return [1]', 'return nan']) {
      expectVerdict(await judgeBody(solver(), 'one', 'python', body), 'wrong_answer');
    }
    await save(server, 'ring', functionProblem('ring(list head) list', [[[[1]], [1], true]]));
    const ring = 'return (head.next = head);';
    expectVerdict(await judgeBody(solver(), 'ring', 'javascript', ring), 'runtime_error', /cycle/);
  });
});
