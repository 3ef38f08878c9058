import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {create, everywhere, hitsOf, pastebin, remove, statuses} from '../paste/support.js';
import {expectProblem, expectStatus} from '../support/expect.js';
import {testCluster} from '../support/fixtures.js';
import {anonymous} from '../support/http.js';
import {eventually} from '../support/wait.js';

describe('the pastebin on three nodes', () => {
  it('counts, burns and deletes as one, whichever node is asked', async (t) => {
    const clients = (await testCluster(t, pastebin())).nodes.map(anonymous);
    const made = await create(clients[0], 'popular');
    for (const client of clients) expectStatus(await client.get(`/raw/${made.shortlink}`), 200);
    await eventually('3 hits', async () => (await hitsOf(clients[1], made.shortlink)) === 3);

    let isDeleted = false;
    const reading = clients.map(async (client) => {
      for (let wasDeleted = false; !wasDeleted;) {
        wasDeleted = isDeleted;
        const found = await statuses(client, made.shortlink);
        if (wasDeleted) assert.deepEqual(found, everywhere(404));
      }
    });
    const reply = await remove(clients[2], made);
    isDeleted = true;
    await Promise.all(reading);
    expectStatus(reply, 204);

    const {shortlink} = await create(clients[1], 'secret', {burn_after_reading: true});
    const replies = await Promise.all(
      Array.from({length: 100}, (_, at) => clients[at % 3].get(`/raw/${shortlink}`)),
    );
    const given = replies.filter(({status}) => status !== 404).map(({text}) => text);
    assert.deepEqual(given, ['secret']);
  });

  it('serves every paste with one node down, and none with two', async (t) => {
    const cluster = await testCluster(t, pastebin());
    const victim = await cluster.primaryOf('paste-ledger', 'all');
    const [survivor, other] = cluster.others(victim);
    const client = anonymous(survivor);
    const links = [];
    do links.push((await create(client, `paste ${links.length}`)).shortlink);
    while (links.length < 10 || (await cluster.primaryOf('paste', links.at(-1))) !== victim);

    await victim.kill();
    for (const [number, link] of links.entries()) {
      const {text} = await eventually(`paste ${number}`, async () => {
        const reply = await client.get(`/raw/${link}`);
        return reply.status !== 503 && reply;
      });
      assert.equal(text, `paste ${number}`);
    }
    await eventually('the hit', async () => (await hitsOf(client, links.at(-1))) === 1);
    await cluster.settled();
    await create(client, 'made with a node down');

    await other.kill();
    const refusal = await eventually('the copy to lapse', async () => {
      const reply = await client.get(`/raw/${links[0]}`);
      return reply.status !== 200 && reply;
    });
    expectProblem(refusal, 503, 'unavailable');
  });
});
