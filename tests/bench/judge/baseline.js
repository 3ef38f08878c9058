// The usual design: compile once with plain flags, and start a bubblewrap sandbox for each test.
//
// It is spared what a real judge would add: a server, a queue, cgroups, seccomp, a sandbox for the
// compiler, and JSON. A test is its target and its numbers, on one line.

import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdtempSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {solutions, tests} from './workload.js';

const SANDBOX =
  'bwrap --unshare-all --die-with-parent --ro-bind /usr /usr --ro-bind /etc /etc ' +
  '--symlink usr/lib /lib --symlink usr/lib64 /lib64 --proc /proc --dev /dev --tmpfs /tmp ' +
  '--ro-bind . /work --chdir /work';

const scriptMain = (code) => `${code}
const [target, ...nums] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);
console.log(twoSum(nums, target).join(' '));`;

const RECIPES = {
  python: {
    file: 'main.py',
    main: (code) => `from typing import List\n${code}
target, *nums = map(int, input().split())
print(*Solution().twoSum(nums, target))`,
    run: 'python3 main.py',
  },
  javascript: {file: 'main.js', main: scriptMain, run: 'node main.js'},
  typescript: {
    file: 'main.ts',
    main: scriptMain,
    compile: 'esbuild main.ts >main.js',
    run: 'node main.js',
  },
  java: {
    file: 'Main.java',
    main: (code) => `import java.util.*;\n${code}
public class Main {
  public static void main(String[] arguments) throws Exception {
    String[] words = new String(System.in.readAllBytes()).trim().split(" ");
    int[] nums = new int[words.length - 1];
    for (int at = 0; at < nums.length; at++) nums[at] = Integer.parseInt(words[at + 1]);
    int[] pair = new Solution().twoSum(nums, Integer.parseInt(words[0]));
    System.out.println(new StringBuilder().append(pair[0]).append(' ').append(pair[1]));
  }
}`,
    compile: 'javac Main.java',
    run: 'java Main',
  },
  cpp: {
    file: 'main.cpp',
    main: (code) => `#include <bits/stdc++.h>\nusing namespace std;\n${code}
int main() {
  int target;
  vector<int> nums;
  cin >> target;
  for (int value; cin >> value;) nums.push_back(value);
  const vector<int> pair = Solution().twoSum(nums, target);
  cout << pair[0] << " " << pair[1] << "\\n";
}`,
    compile: 'g++ -O2 main.cpp -o main',
    run: './main',
  },
};

/** Judges one submission on the server's core, and throws unless every answer is right. */
export function judgeTheUsualWay(bench, language, mark) {
  const {file, main, compile = 'true', run} = RECIPES[language];
  const folder = mkdtempSync(join(bench.scratch, 'baseline-'));
  writeFileSync(join(folder, file), main(solutions[language](mark)));
  const script = `${compile} && while read -r test; do echo "$test" | ${SANDBOX} ${run}; done`;
  const answers = execFileSync('taskset', ['-c', `${bench.serverCore}`, 'sh', '-c', script], {
    cwd: folder,
    env: {PATH: '/usr/bin'},
    input: tests.map(({input: [nums, target]}) => `${target} ${nums.join(' ')}\n`).join(''),
    encoding: 'utf8',
  });
  assert.equal(answers, tests.map(({output}) => `${output.join(' ')}\n`).join(''));
}
