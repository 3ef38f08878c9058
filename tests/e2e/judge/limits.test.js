// Ordinary programs that misbehave. They touch only what this test has set up.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {chmod, writeFile} from 'node:fs/promises';
import {createServer} from 'node:net';
import {join} from 'node:path';
import {before, describe, it} from 'node:test';
import {suiteServer, testFolder} from '../support/fixtures.js';
import {signedIn} from '../support/http.js';
import {eventually} from '../support/wait.js';
import {expectVerdict, functionProblem, judge, judgeBody, save, stdinProblem} from './support.js';
import {JUDGE} from './support.js';

const LIMITS = {timeLimitMs: 400, memoryLimitMb: 64};

const MISBEHAVIOUR = [
  ['an endless loop', 'c', 'int main() { for (;;); }', 'time_limit', /400 ms of CPU/],
  ['sleeping', 'python', 'import time; time.sleep(600)', 'time_limit', /slept/],
  ['too much memory', 'python', 'kept = b"x" * (200 << 20)', 'memory_limit', /64 MiB/],
  ['a refused allocation', 'python', 'kept = b"x" * (1 << 60)', 'memory_limit'],
  ['endless output', 'python', 'while True: print("x" * 9999)', 'output_limit'],
  ['endless errors', 'python', 'import os\nwhile True: os.write(2, b"x" * 9999)', 'output_limit'],
  ['a failing status', 'c', 'int main() { return 3; }', 'runtime_error', /status 3/],
];

const HOARDING = {
  javascript: 'for (const kept = []; ; ) kept.push(new Array(1e6).fill(1));',
  java: 'for (var kept = new ArrayList<long[]>(); ; ) kept.add(new long[1 << 20]);',
  cpp: 'for (static deque<string> kept; ; ) kept.emplace_back(1 << 20, 1);',
};

function isRunning(mark) {
  return readdirSync('/proc').some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(mark);
    } catch {
      return false; // Not a process, or it has ended.
    }
  });
}

describe('a program that misbehaves', () => {
  const server = suiteServer({set: {...JUDGE.set, 'judge.compile_time': '3s'}});
  const solver = () => signedIn(server, 'solver');
  const run = (code, language = 'python') => judge(solver(), 'ok', {language, code});

  before(async () => {
    await save(server, 'ok', stdinProblem([['', 'ok', true]], LIMITS));
    const tests = [[[], 1, true]];
    await save(server, 'one', functionProblem('one() int', tests, {...LIMITS, timeLimitMs: 5000}));
  });

  for (const [name, language, code, verdict, detail] of MISBEHAVIOUR) {
    it(`by ${name} gets ${verdict}`, async () => {
      expectVerdict(await run(code, language), verdict, detail);
    });
  }

  for (const [language, body] of Object.entries(HOARDING)) {
    it(`by hoarding memory in ${language} gets memory_limit`, async () => {
      expectVerdict(await judgeBody(solver(), 'one', language, body), 'memory_limit');
    });
  }

  it('by printing without end in a function gets output_limit', async () => {
    const body = 'for (;;) console.log("x".repeat(9999));';
    expectVerdict(await judgeBody(solver(), 'one', 'javascript', body), 'output_limit');
  });

  it('by an endless compile gets compile_error', async () => {
    const code = `template <int N> constexpr long spin() {
        long sum = 0;
        for (int i = 0; i < 200000; ++i) sum += i % (N + 1);
        if constexpr (N > 0) { constexpr long rest = spin<N - 1>(); return sum + rest; }
        return sum;
      }
      int main() { return spin<800>() == 0; }`;
    expectVerdict(await run(code, 'cpp'), 'compile_error', /Compiling took over/);
  });

  it('by too many processes fails, and leaves none behind', async () => {
    const mark = `600.${process.pid}`;
    const code = `import os\nfor _ in range(200):
      os.posix_spawn("/usr/bin/sleep", ["s", "${mark}"], {})`;
    expectVerdict(await run(code), 'runtime_error', /BlockingIOError/);
    await eventually('its processes to end', () => !isRunning(mark));
  });

  it('cannot read or write a file outside, even one that is open to all', async (t) => {
    const folder = await testFolder(t);
    const [kept, made] = [join(folder, 'kept'), join(folder, 'made')];
    await chmod(folder, 0o777);
    await writeFile(kept, 'ok', {mode: 0o666});
    expectVerdict(await run(`print(open("${kept}").read())`), 'runtime_error', /FileNotFound/);
    expectVerdict(await run(`#include "${kept}"`, 'c'), 'compile_error', /No such file/);
    expectVerdict(await run(`open("${made}", "w")`), 'runtime_error', /FileNotFound/);
    expectVerdict(await run('open("/in/made", "w")'), 'runtime_error', /Read-only/);
    assert.equal(existsSync(made), false);
  });

  it('has a small scratch folder, which the next run does not see', async () => {
    const code = 'import os\nprint(os.listdir() or "ok")\nopen("note", "w").write("x")';
    expectVerdict(await run(code), 'accepted');
    expectVerdict(await run(code), 'accepted');
    expectVerdict(
      await run('open("big", "wb").write(bytes(20 << 20))'),
      'runtime_error',
      /No space/,
    );
  });

  it('has no secret in its environment', async () => {
    const check = await run('import os\nprint(*sorted(os.environ))');
    assert.equal(check.samples[0].actual, 'HOME LANG PATH PWD\n');
  });

  it('cannot connect to a listener', async (t) => {
    let connections = 0;
    const listener = createServer((socket) => socket.destroy(void ++connections));
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    t.after(() => listener.close());
    const {port} = listener.address();
    const code = `import socket\nsocket.create_connection(("127.0.0.1", ${port}))\nprint("ok")`;
    expectVerdict(await run(code), 'runtime_error', /OSError|gaierror/);
    assert.equal(connections, 0);
  });
});
