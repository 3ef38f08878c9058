// Runs a JavaScript solution of a function problem, or a TypeScript one that has been compiled.
// docs/judge.md describes the protocol.
'use strict';

const fs = require('node:fs');
const vm = require('node:vm');

const FILE = 'solution.js';
const MAX_NODES = 2_000_000;
const MAX_FRAMES = 8;
const NEWLINE = 10;

function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}

function TreeNode(val = 0, left = null, right = null) {
  this.val = val;
  this.left = left;
  this.right = right;
}

const readList = (values) => values.reduceRight((next, value) => new ListNode(value, next), null);

function writeList(node) {
  const values = [];
  for (; node; node = node.next) {
    if (values.push(node.val) > MAX_NODES) throw Error('the list that you returned has a cycle');
  }
  return values;
}

function readTree(values) {
  const nodes = values.map((value) => (value === null ? null : new TreeNode(value)));
  let child = 1;
  for (const node of nodes) {
    if (!node) continue;
    node.left = nodes[child++] ?? null;
    node.right = nodes[child++] ?? null;
  }
  return nodes[0] ?? null;
}

function writeTree(root) {
  const nodes = [root];
  for (const node of nodes) {
    if (nodes.length > MAX_NODES) throw Error('the tree that you returned has a cycle');
    if (node) nodes.push(node.left, node.right);
  }
  while (nodes.length > 0 && !nodes.at(-1)) nodes.pop();
  return nodes.map((node) => (node ? node.val : null));
}

function read(type, value) {
  if (!/^(tree|list)/.test(type)) return value;
  if (type.endsWith('[]')) return value.map((one) => read(type.slice(0, -2), one));
  return type === 'tree' ? readTree(value) : readList(value);
}

function write(type, value) {
  if (type.endsWith('[]') && (Array.isArray(value) || ArrayBuffer.isView(value))) {
    const element = type.slice(0, -2);
    return `[${Array.from(value, (one) => write(element, one))}]`;
  }
  if (type === 'tree') return JSON.stringify(writeTree(value));
  if (type === 'list') return JSON.stringify(writeList(value));
  return ['bigint', 'number', 'undefined'].includes(typeof value)
    ? String(value)
    : JSON.stringify(value);
}

function* requestLines() {
  let parts = [];
  for (;;) {
    const block = Buffer.allocUnsafe(65536);
    let rest = block.subarray(0, fs.readSync(3, block));
    if (rest.length === 0) return;
    for (let end; (end = rest.indexOf(NEWLINE)) >= 0; rest = rest.subarray(end + 1)) {
      yield Buffer.concat([...parts, rest.subarray(0, end)]).toString();
      parts = [];
    }
    parts.push(Buffer.from(rest));
  }
}

const reply = (line) => fs.writeFileSync(4, `${line}\n`);

/** Node's own streams queue what a full pipe will not take, and a busy solution never sends it. */
function printAtOnce() {
  const printer =
    (descriptor) =>
    (...values) =>
      fs.writeFileSync(descriptor, `${require('node:util').format(...values)}\n`);
  console.log = console.info = console.debug = printer(1);
  console.error = console.warn = printer(2);
}

function defineImplicitGlobals() {
  Object.assign(globalThis, {ListNode, TreeNode, require, module: {exports: {}}, exports: {}});
  const lazy = (name, load) => {
    const set = (value) => Object.defineProperty(globalThis, name, {value, writable: true})[name];
    Object.defineProperty(globalThis, name, {get: () => set(load()), set, configurable: true});
  };
  module.paths.push('/usr/share/nodejs');
  lazy('_', () => require('lodash'));
  for (const name of ['Queue', 'Deque', 'PriorityQueue', 'MinPriorityQueue', 'MaxPriorityQueue']) {
    lazy(name, () => require('./queues.cjs')[name]);
  }
}

/** The error with the solution's own frames, at the lines of the TypeScript if it was that. */
function describe(error, source) {
  if (typeof error?.stack !== 'string') return `Uncaught ${String(error)}`;
  const isOurs = (line) => /^\s+at /.test(line) && !line.includes(FILE);
  const text = error.stack.split('\n').filter((line) => !isOurs(line));
  const encoded = /sourceMappingURL=data:application\/json;base64,(\S+)\s*$/.exec(source)?.[1];
  if (!encoded) return text.join('\n');
  const map = new (require('node:module').SourceMap)(JSON.parse(Buffer.from(encoded, 'base64')));
  return text.join('\n').replace(/solution\.js:(\d+):(\d+)/g, (place, line, column) => {
    const found = map.findEntry(line - 1, column - 1);
    if (!found.originalSource) return place;
    return `${found.originalSource}:${found.originalLine + 1}:${found.originalColumn + 1}`;
  });
}

function refuse(message) {
  fs.writeFileSync(2, `${message}\n`);
  reply('unfit');
}

function serve(requests, header, source) {
  const [name, inPlace, answerType, ...parameterTypes] = header.split(' ');
  let script;
  try {
    // In a function, the solution's own names hide the implicit ones, and are faster to reach.
    const body = `${source}\n;return typeof ${name} === 'function' ? ${name} : undefined;`;
    vm.compileFunction(source, [], {filename: FILE});
    script = vm.compileFunction(body, [], {filename: FILE});
  } catch (error) {
    return refuse(describe(error, source));
  }
  const solution = script();
  if (!solution) return refuse(`There must be a function ${name}.`);

  reply('ready');
  for (const line of requests) {
    if (line === '') continue;
    const values = JSON.parse(line).map((value, index) => read(parameterTypes[index], value));
    const result = solution(...values);
    reply(write(answerType, inPlace === '-' ? result : values[inPlace]));
  }
}

Error.stackTraceLimit = MAX_FRAMES;
printAtOnce();
defineImplicitGlobals();
const requests = requestLines();
const header = requests.next().value;
const source = JSON.parse(requests.next().value);
try {
  serve(requests, header, source);
} catch (error) {
  fs.writeFileSync(2, `${describe(error, source)}\n`);
  process.exit(1);
}
