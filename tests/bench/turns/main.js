// `scripts/bench turns`: the runtime and its store alone, on one core. See turns.cpp.

import {join, resolve} from 'node:path';
import {generate, numberIn} from '../harness/cost.js';
import {describeMachine, setUpBench} from '../harness/machine.js';
import {figure} from '../harness/markdown.js';
import {positiveNumber, readOptions} from '../harness/options.js';

const options = readOptions('turns', {seconds: ['N', 'The length of the trial', '10']});
const bench = setUpBench(resolve(options.programs));
const command = [join(bench.programs, 'odeon-turns'), join(bench.scratch, 'db')];
const output = await generate(bench, [...command, `${positiveNumber(options.seconds)}`]);
console.log(`One entity took ${figure(numberIn(output, /(\d+) turns/))} durable turns a second.`);
console.log(`\n${describeMachine(bench)}`);
