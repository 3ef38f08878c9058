import assert from 'node:assert/strict';
import {before, describe, it} from 'node:test';
import {expectProblem} from '../support/expect.js';
import {suiteServer} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {expectVerdict, functionProblem, judge, judgeBody, save, stdinProblem} from './support.js';
import {JUDGE} from './support.js';

const SECRET = 987654;
const TESTS = [
  [[1], 2, true],
  [[2], 4, true],
  [[SECRET], 2 * SECRET],
];

// Each is broken on its third line.
const UNCOMPILABLE = {
  python: ['class Solution:\n  def twice(self, n):\n    return n +\n', /solution\.py", line 3/],
  javascript: ['function twice(n) {\n\n  return n +;\n}', /solution\.js:3/],
  typescript: ['function twice(n: number) {\n\n  return n +;\n}', /solution\.ts:3/],
  java: ['class Solution {\nint twice(int n) {\nreturn m; }}', /Solution\.java:3: error/],
  cpp: ['struct Solution {\nint twice(int n) {\nreturn m; }};', /solution\.cpp:3:\d+: error/],
};

// Each prints, and then throws on its third line.
const THROWING = {
  python: [
    'class Solution:\n  def twice(self, n): print("saw", n); \\\n    1 / 0',
    /line 3[^]*ZeroDivisionError/,
  ],
  javascript: [
    'function twice(n) {\nconsole.log("saw", n);\nnull.x; }',
    /TypeError[^]*solution\.js:3/,
  ],
  typescript: [
    'type T = number;\nfunction twice(n: T) { console.log("saw", n);\nthrow Error("no"); }',
    /Error: no[^]*solution\.ts:3/,
  ],
  java: [
    'class Solution { int twice(int n) {\nSystem.out.println("saw " + n);\nreturn n / 0; }}',
    /ArithmeticException[^]*Solution\.java:3/,
  ],
  cpp: [
    'struct Solution { int twice(int n) {\ncout << "saw " << n << "\\n";\nreturn *(int*)8; }};',
    /SIGSEGV/,
  ],
};

describe('results', () => {
  const server = suiteServer(JUDGE);
  const solver = () => signedIn(server, 'solver');
  const python = (body, options) => judgeBody(solver(), 'twice', 'python', body, options);

  before(async () => {
    await save(server, 'twice', functionProblem('twice(int n) int', TESTS, {timeLimitMs: 500}));
    const asText = ([[n], answer, sample]) => [`${n}\n`, `${answer}\n`, sample];
    await save(server, 'lines', stdinProblem(TESTS.map(asText)));
  });

  for (const [language, [code, place]] of Object.entries(UNCOMPILABLE)) {
    it(`a compile error in ${language} has the user's own line number`, async () => {
      expectVerdict(await judge(solver(), 'twice', {language, code}), 'compile_error', place);
    });
  }

  for (const [language, [code, cause]] of Object.entries(THROWING)) {
    it(`a crash in ${language} is named, and what was printed before it is shown`, async () => {
      const check = await judge(solver(), 'twice', {language, code});
      expectVerdict(check, 'runtime_error', cause);
      assert.equal(check.samples[0].prints, 'saw 1\n');
    });
  }

  it('a missing function is a compile error that names it', async () => {
    const code = 'function other() {}';
    const check = await judge(solver(), 'twice', {language: 'javascript', code});
    expectVerdict(check, 'compile_error', /function twice/);
  });

  it('a wrong sample shows its input, and the expected and actual values', async () => {
    const check = expectVerdict(await python('return n + 1'), 'wrong_answer', /Expected: 4/);
    const wrong = {verdict: 'wrong_answer', input: '[2]', expected: '4', actual: '3', prints: ''};
    assert.deepEqual([check.passed, check.total, check.samples[1]], [1, 3, wrong]);
  });

  it('prints disturb nothing, and are kept for each sample', async () => {
    const check = await python('sys.stdout.buffer.write(b"ready\\n\\xff%d" % n)\nreturn 2 * n');
    expectVerdict(check, 'accepted');
    const prints = check.samples.map((sample) => sample.prints);
    assert.deepEqual(prints, ['ready\n\ufffd1', 'ready\n\ufffd2']);
  });

  it('prints are shown after a timeout', async () => {
    const check = await python('print("so far", end="")\nwhile True: pass');
    assert.equal(expectVerdict(check, 'time_limit').samples[0].prints, 'so far');
  });

  it('nothing of a secret test comes back', async () => {
    const leak = (n) => `print(${n}); print(${n}, file=sys.stderr)`;
    const checks = [
      await python(`${leak('n')}\nreturn 2 * n if n < 9 else n`),
      await python(`${leak('n')}\nassert n < 9, n\nreturn 2 * n`),
      await python(`if n > 9: sys.exit(n % 256)\nreturn 2 * n`),
      await judge(solver(), 'lines', {
        language: 'python',
        code: 'n = int(input())\nassert n < 9, n\nprint(2 * n)',
      }),
    ];
    for (const {passed, detail, samples} of checks) {
      assert.equal(passed, 2);
      assert.match(detail, /^Secret test 3: \D+$/);
      assert.doesNotMatch(JSON.stringify(samples), new RegExp(`${SECRET}|${2 * SECRET}`));
    }
  });

  it('no secret input has been sent while a sample runs', async () => {
    const check = await python(
      'import select\nprint(select.select([3], [], [], 0.2)[0])\nreturn 2*n',
    );
    const prints = expectVerdict(check, 'accepted').samples.map((sample) => sample.prints);
    assert.deepEqual(prints, ['[]\n', '[]\n']);
  });

  it('a run tries every sample, and no secret test', async () => {
    const check = await python('return 4', {action: 'run'});
    const verdicts = check.samples.map((sample) => sample.verdict);
    assert.deepEqual([check.total, verdicts], [2, ['wrong_answer', 'accepted']]);
  });

  it("a run takes the user's own input, if it fits", async () => {
    for (const input of [[21], '[21]']) {
      assert.equal((await python('return 2 * n', {action: 'run', input})).samples[0].actual, '42');
    }
    const body = {language: 'python', code: 'print(input()[::-1])', input: 'olleh'};
    const check = await judge(solver(), 'lines', body, {action: 'run'});
    assert.equal(expectVerdict(check, 'accepted').samples[0].actual, 'hello\n');
    const misfit = await solver().send('POST', '/problems/twice/run', {
      body: {...body, input: ['x']},
    });
    expectProblem(misfit, 400, 'invalid_request', /input\[0\] must be a whole number/);
  });

  it('a long answer from JavaScript is whole even if it exits at once', async () => {
    await save(server, 'long', stdinProblem([['', 'x'.repeat(1 << 20)]]));
    const code = 'console.log("x".repeat(1 << 20)); process.exit();';
    expectVerdict(await judge(solver(), 'long', {language: 'javascript', code}), 'accepted');
  });
});
