import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdir, symlink, writeFile} from 'node:fs/promises';
import {dirname, join} from 'node:path';
import {describe, it} from 'node:test';
import {expectFailure, expectStatus} from '../support/expect.js';
import {suiteServer, testFolder} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';
import {run} from '../support/program.js';
import {admin, demoBody, demoProblem, expectVerdict, judge, JUDGE} from './support.js';

const HALVE = {language: 'python', code: 'print("HALF", int(input()) / 2)'};

const LEGACY = {
  'problem.yaml': 'validator_flags: float_tolerance 1e-3\nlimits:\n  memory: 64\n',
  'problem_statement/problem.en.tex':
    '\\problemname{Halving}\n\\illustration{.3}{pie}{A pie}\nHalve \\emph{one} $n \\le 10^9$.\n' +
    '\\section*{Input}\nA number.',
  'problem_statement/pie.png': Buffer.from([0x89, 0x50, 0x4e, 0x47]),
  'data/sample/1.in': '3\n',
  'data/sample/1.ans': 'half 1.5001\n',
  'data/secret/group/1.in': '8\n',
  'data/secret/group/1.ans': 'half 4\n',
  'submissions/accepted/halve.py': HALVE.code,
  'submissions/accepted/halve.hs': 'main = return ()',
  'submissions/accepted/old.py': '#!/usr/bin/env python2\nprint 1',
  'submissions/wrong_answer/floor.py': 'print("half", int(input()) // 2)',
  'submissions/run_time_error/hoard.py': 'kept = b"x" * (200 << 20)',
  'submissions/time_limit_exceeded/spin.c': 'int main() { for (;;); }',
};

// Any divisor will do.
const CHECKED = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: {en: Divisor}\nlimits: {time_limit: 2}',
  'statement/problem.en.md': 'Name a divisor.',
  'data/secret/test_group.yaml': 'output_validator_args: ["1"]',
  'data/secret/1.in': '12\n',
  'data/secret/1.ans': '2\n',
  'output_validator/codes.h': 'enum { RIGHT = 42, WRONG };',
  'output_validator/check.c': `#include <stdio.h>\n#include <stdlib.h>\n#include "codes.h"
    int main(int count, char** words) {
      int n, divisor = 0;
      fscanf(fopen(words[1], "r"), "%d", &n);
      scanf("%d", &divisor);
      return divisor > atoi(words[4]) && n % divisor == 0 ? RIGHT : WRONG;
    }`,
  'submissions/accepted/two-files/main.py': 'from answer import SIX\nprint(SIX)',
  'submissions/accepted/two-files/answer.py': 'SIX = 6',
  'submissions/wrong_answer/one.py': 'print(1)',
  'submissions/other/five.py': 'print(5)',
  'submissions/submissions.yaml': 'other/five.py: {permitted: [WA]}',
};

const INTERACTIVE = {
  'problem.yaml': 'problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.4}',
  'data/secret/1.in': '333\n',
  'data/secret/1.ans': '',
  'output_validator/judge.py': demoProblem('guess-the-number').validator.files[0].text,
  'submissions/accepted/search.py': demoBody('guess-the-number', 'python'),
  'submissions/wrong_answer/quits.py': 'print(1)',
  'submissions/wrong_answer/crashes-once-rejected.py': 'while True: input("1\\n")',
  'submissions/run_time_error/crashes-first.py': 'input("1\\n"); 1 / 0',
  'submissions/run_time_error/crashes-after-solving.py': 'input("333\\n"); 1 / 0',
  'submissions/time_limit_exceeded/never-speaks.py': 'input()',
};

const UNSUPPORTED = [
  [{'problem.yaml': 'type: scoring'}, /type scoring is not supported/],
  [{'problem.yaml': 'type: [pass-fail, multi-pass]'}, /type multi-pass is not supported/],
  [{'problem.yaml': 'constants: {n: 1}'}, /constants is not supported/],
  [{'problem.yaml': 'validator_flags: fuzzy'}, /has no flag 'fuzzy'/],
  [{'problem.yaml': 'validation: custom'}, /there is no validator/],
  [{'problem.yaml': 'limits: {memory: lots}'}, /limits\.memory must be a number/],
  [{'problem.yaml': 'name: a\n\tb: ['}, /problem\.yaml, line \d/],
  [{'include/cpp/main.cpp': ''}, /include\/ is not supported/],
  [{'data/sample/1.yaml': 'args: [x]'}, /1\.yaml: args is not supported/],
  [{'data/secret/2.in': '1'}, /2\.ans is missing/],
];

async function writePackage(t, id, files) {
  const folder = join(await testFolder(t), id);
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), {recursive: true});
    await writeFile(join(folder, name), content);
  }
  return folder;
}

describe('odeon problem verify', () => {
  const verify = async (t, files) => run(['problem', 'verify', await writePackage(t, 'p', files)]);

  async function expectAllLabels(t, files, count) {
    const {code, stdout, stderr} = await verify(t, files);
    assert.match(stdout, new RegExp(` ${count} of ${count} got their label`), stdout + stderr);
    assert.equal(code, 0);
    return stdout;
  }

  it('judges a legacy package, derives its limit, and skips other languages', async (t) => {
    const table = await expectAllLabels(t, LEGACY, 4);
    assert.match(table, /a time limit of \d+000 ms \(derived\)/);
    assert.match(table, /skipped +accepted +halve\.hs[^]*skipped +accepted +old\.py/);
  });

  it('runs a custom validator, with its arguments', (t) => expectAllLabels(t, CHECKED, 3));

  it('blames whichever side of an interaction failed first', (t) =>
    expectAllLabels(t, INTERACTIVE, 6));

  it('fails if a submission does not get its label', async (t) => {
    const {code, stdout} = await verify(t, {...CHECKED, 'submissions/accepted/x.py': 'print(7)'});
    assert.match(stdout, /DIFFERENT +accepted +x\.py +wrong_answer .* on secret\/1/);
    assert.equal(code, 1);
  });

  it('calls a validator that breaks a judge error', async (t) => {
    const {stdout} = await verify(t, {...CHECKED, 'output_validator/check.c': 'int main() {}'});
    assert.match(stdout, /DIFFERENT +wrong_answer +one\.py +judge_error/);
  });

  it('refuses by name what it does not support', async (t) => {
    for (const [change, reason] of UNSUPPORTED) {
      expectFailure(await verify(t, {...LEGACY, ...change}), reason);
    }
  });

  it('follows no link out of the package', async (t) => {
    const folder = await writePackage(t, 'p', {...LEGACY, '../outside': '1'});
    await symlink('../../../outside', join(folder, 'data/sample/2.in'));
    expectFailure(await run(['problem', 'verify', folder]), /2\.in is a link to something/);
  });
});

describe('odeon problem import', () => {
  const server = suiteServer(JUDGE);
  const token = () => server.token({user: 'admin', roles: ['admin']});
  const runImport = (...args) =>
    run(['problem', 'import', '--url', server.url, '--token', token(), ...args]);

  it('takes a zip with LaTeX, a picture and a test of 30 MB', async (t) => {
    const large = `10\n${Array.from({length: 4_000_000}, (_, at) => at).join(' ')}`;
    const files = {...LEGACY, 'data/secret/large.in': large, 'data/secret/large.ans': 'half 5'};
    const cwd = dirname(await writePackage(t, 'halving', files));
    execFileSync('jar', ['--create', '--no-manifest', '-0', '--file=halving.zip', 'halving'], {
      cwd,
    });
    const {stdout, stderr} = await runImport(join(cwd, 'halving.zip'), '--publish');
    assert.match(stdout, /Imported halving, published/, stderr);

    const problem = expectStatus(await anonymous(server).send('GET', '/problems/halving'), 200);
    assert.equal(problem.title, 'Halving');
    assert.match(problem.question, /Halve \*one\* \$n \\le 10\^9\$\.\n\n## Input/);
    assert.deepEqual(problem.samples, [{input: '3\n', output: 'half 1.5001\n'}]);
    const picture = await anonymous(server).send('GET', '/problems/halving/images/pie.png');
    assert.equal(picture.headers['content-type'], 'image/png');

    const readsAll = `import sys\ntext = sys.stdin.read()
assert len(text) in (2, ${large.length})\nprint("half", int(text[:2]) / 2)`;
    const check = await judge(admin(server), 'halving', {language: 'python', code: readsAll});
    assert.equal(expectVerdict(check, 'accepted').total, 3);
  });

  it('hides what is not published, and goes on after a file that is refused', async (t) => {
    const good = `\ufeff${JSON.stringify({...demoProblem('two-sum'), hidden: false})}\r\n`;
    const folder = await writePackage(t, 'p', {'bad.json': '{"title": 1}', 'good.json': good});
    const outcome = await runImport(join(folder, 'bad.json'), join(folder, 'good.json'));
    expectFailure(outcome, /bad\.json: title must be text/);
    expectStatus(await anonymous(server).send('GET', '/problems/good'), 404);
    expectStatus(await admin(server).send('GET', '/problems/good'), 200);
  });
});
