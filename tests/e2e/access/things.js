// What the rows of the access table act on. All of it belongs to the user `owner`.
import {createHash} from 'node:crypto';
import {Cup, inMinutes} from '../contests/support.js';
import {checked, save, stdinProblem, submit} from '../judge/support.js';
import {create} from '../paste/support.js';
import {post} from '../support/comments.js';
import {expectStatus} from '../support/expect.js';
import {signedIn} from '../support/http.js';
import {newLot} from '../support/parking.js';

/** The video and the lot for which scoped roles hold, and a contest that is running. */
export const OURS = 'ours';

export const PLAN = {name: 'Test', lat: 55.75, lon: 37.62, capacity: 100_000};
export const SOLUTION = {language: 'python', code: 'print(input())'};
export const PROBLEM = stdinProblem([['1\n', '1\n', true]]);
export const CONTEST = {title: 'Test', startsAt: inMinutes(0), problems: ['echo']};
export const CHUNK = 'not much of an image';
export const CHUNK_HASH = createHash('sha256').update(CHUNK).digest('hex');

/** Each method makes a new thing. The fields are things that no row uses up. */
export class Things {
  #count = 0;
  #backup;

  static async on(server) {
    const things = new Things();
    things.owner = signedIn(server, 'owner');
    things.admin = signedIn(server, 'admin', 'admin');
    await newLot(server, {id: OURS, ...PLAN});
    await things.comment();
    await things.admin.put(`/comments/${OURS}/settings`, {slowSeconds: 0});
    await things.admin.delete(`/bookings/${await things.booking()}`);
    things.cameraKey = (await things.camera()).key;
    things.link = (await things.paste()).shortlink;

    await things.admin.send('PUT', `/problem-chunks/${CHUNK_HASH}`, {raw: CHUNK});
    const images = [{name: 'figure.png', file: {size: CHUNK.length, chunks: [CHUNK_HASH]}}];
    await save(server, 'echo', {...PROBLEM, images});
    things.submission = await things.judged();
    await things.#holdContests(server);
    return things;
  }

  async #holdContests(server) {
    const [running, over] = [new Cup(server, OURS), new Cup(server, 'over')];
    await over.save({...CONTEST, startsAt: inMinutes(-100), freezeMinutes: 10});
    await running.save(CONTEST);
    await running.enter('owner');
    await this.admin.post(`${running.path}/announcements`, {message: 'hello'});
    await over.until('final standings', ({final}) => final);
    this.node = (await this.admin.get('/admin/cluster')).body.nodes[0].name;
  }

  name() {
    return `X${++this.#count}`;
  }

  async comment() {
    return (await post(this.owner, OURS)).id;
  }

  async booking() {
    const reply = await this.owner.post(`/lots/${OURS}/bookings`, {plate: this.name()});
    return encodeURIComponent(expectStatus(reply, 201).id);
  }

  async camera() {
    const path = `/lots/${OURS}/cameras/${this.name()}`;
    return expectStatus(await this.admin.put(path, {type: 'car_in'}), 200);
  }

  async backupPart() {
    this.#backup ??= this.admin.post('/admin/backups');
    const {id, parts} = expectStatus(await this.#backup, 201);
    return {id, node: parts[0].node, part: parts[0].name};
  }

  /** For when another backup may have taken its place. */
  forgetBackup() {
    this.#backup = undefined;
  }

  paste() {
    return create(this.owner, 'some text');
  }

  async judged() {
    return (await checked(this.owner, await submit(this.owner, 'echo', SOLUTION))).id;
  }
}
