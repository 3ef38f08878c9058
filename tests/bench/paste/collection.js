// The pastes of a benchmark: pieces of Odeon's own source, stored in Odeon and as files.

import {execFileSync} from 'node:child_process';
import * as fs from 'node:fs';
import {connect} from 'node:net';
import {join} from 'node:path';

const LINK_LENGTH = 7;
const CONNECTIONS = 64;

/** Source code, in ASCII so that it can be cut anywhere. Written to `file` if that is new. */
export function readCorpus(file) {
  if (!fs.existsSync(file)) {
    const names = `${execFileSync('git', ['ls-files', '*.cpp', '*.h', '*.js', '*.tsx', '*.md'])}`;
    const texts = names.match(/.+/g).map((name) => fs.readFileSync(name, 'utf8'));
    const text = texts.join('').replace(/[^\n -~]/g, '?');
    fs.writeFileSync(file, text.repeat(Math.ceil(2 ** 21 / text.length)));
  }
  return fs.readFileSync(file);
}

export class Collection {
  /** `file` holds the links, one after another. */
  constructor(file, corpus, count, bytes) {
    Object.assign(this, {file, corpus, count, bytes});
    if (fs.existsSync(file)) this.links = fs.readFileSync(file, 'latin1');
  }

  get isStored() {
    return this.links?.length === this.count * LINK_LENGTH;
  }

  link(number) {
    return this.links.slice(number * LINK_LENGTH, (number + 1) * LINK_LENGTH);
  }

  text(number) {
    const start = (number * 104_729) % (this.corpus.length - this.bytes);
    return this.corpus.subarray(start, start + this.bytes);
  }

  /** Posts them all to Odeon, and gives how many that was. */
  async store(address) {
    const [host, port] = address.split(':');
    const head = Buffer.from(`POST /p HTTP/1.1\r\nContent-Length: ${this.bytes}\r\n\r\n`);
    const links = Buffer.alloc(this.count * LINK_LENGTH);
    let next = 0;
    const post = async () => {
      const socket = connect({host, port, noDelay: true});
      const replies = socket[Symbol.asyncIterator]();
      for (let number = next++; number < this.count; number = next++) {
        socket.write(Buffer.concat([head, this.text(number)]));
        const reply = `${(await replies.next()).value}`;
        if (!/^HTTP\/1.1 201 .*\/p\/\w{7}\n$/s.test(reply)) throw new Error(`Odeon said ${reply}`);
        links.write(reply.slice(-LINK_LENGTH - 1, -1), number * LINK_LENGTH);
      }
      socket.destroy();
    };
    await Promise.all(Array.from({length: CONNECTIONS}, post));
    fs.writeFileSync(this.file, links);
    this.links = links.toString('latin1');
    return this.count;
  }

  /** Makes `folder`/raw/LINK of each of the first `count`. */
  writeFiles(folder, count) {
    fs.mkdirSync(join(folder, 'raw'));
    for (let number = 0; number < count; number++) {
      fs.writeFileSync(join(folder, 'raw', this.link(number)), this.text(number));
    }
  }

  /** Fails unless the server gives the right text for some of the first `count` pastes. */
  async checkServedBy(address, count) {
    for (let sample = 0; sample < 20; sample++) {
      const number = Math.floor(Math.random() * count);
      const response = await fetch(`http://${address}/raw/${this.link(number)}`);
      if (!this.text(number).equals(Buffer.from(await response.arrayBuffer()))) {
        throw new Error(`${address} has the wrong text for ${this.link(number)}`);
      }
    }
  }
}
