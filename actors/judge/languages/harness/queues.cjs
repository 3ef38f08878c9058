// The queues that solutions written for LeetCode use without importing them. They follow the
// interface of the datastructures-js packages.
'use strict';

class Collection {
  isEmpty() {
    return this.size() === 0;
  }

  [Symbol.iterator]() {
    return this.toArray()[Symbol.iterator]();
  }
}

class Deque extends Collection {
  #items = new Map();
  #first = 0;

  constructor(values = []) {
    super();
    for (const value of values) this.pushBack(value);
  }

  static fromArray(values) {
    return new this(values);
  }

  pushFront(value) {
    this.#items.set(--this.#first, value);
    return this;
  }

  pushBack(value) {
    this.#items.set(this.#first + this.size(), value);
    return this;
  }

  popFront() {
    const value = this.front();
    if (this.#items.delete(this.#first)) ++this.#first;
    return value;
  }

  popBack() {
    const value = this.back();
    this.#items.delete(this.#first + this.size() - 1);
    return value;
  }

  front() {
    return this.#items.get(this.#first) ?? null;
  }

  back() {
    return this.#items.get(this.#first + this.size() - 1) ?? null;
  }

  size() {
    return this.#items.size;
  }

  clear() {
    this.#items.clear();
  }

  toArray() {
    return Array.from({length: this.size()}, (_, index) => this.#items.get(this.#first + index));
  }
}

class Queue extends Deque {
  enqueue = this.pushBack;
  push = this.pushBack;
  dequeue = this.popFront;
  pop = this.popFront;
}

class PriorityQueue extends Collection {
  #heap = [];
  #compare;
  push = this.enqueue;
  pop = this.dequeue;

  /** `compare` is positive if its first argument should leave later. */
  constructor(compare, values = []) {
    super();
    this.#compare = compare.compare ?? compare;
    for (const value of values) this.enqueue(value);
  }

  static fromArray(values, order) {
    return new this(order, values);
  }

  enqueue(value) {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && this.#compare(heap[(at - 1) >> 1], value) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = value;
    return this;
  }

  dequeue() {
    const heap = this.#heap;
    const first = this.front();
    const last = heap.pop();
    if (heap.length === 0) return first;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) ++child;
      if (this.#compare(last, heap[child]) <= 0) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
  }

  front() {
    return this.#heap[0] ?? null;
  }

  back() {
    return this.toArray().at(-1) ?? null;
  }

  size() {
    return this.#heap.length;
  }

  clear() {
    this.#heap = [];
  }

  toArray() {
    return [...this.#heap].sort(this.#compare);
  }
}

const byKey = (sign) =>
  class extends PriorityQueue {
    constructor(key = (value) => value, values = []) {
      super(key.compare ?? ((a, b) => (key(a) < key(b) ? -sign : sign)), values);
    }
  };

module.exports = {
  Deque,
  Queue,
  PriorityQueue,
  MinPriorityQueue: byKey(1),
  MaxPriorityQueue: byKey(-1),
};
