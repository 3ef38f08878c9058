import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import {postMany, range} from '../support/comments.js';
import {testCluster} from '../support/fixtures.js';
import {connectAs} from '../support/socket.js';
import {watch} from '../support/viewers.js';

const watchOn = (node, video, count) =>
  Promise.all(range(1, count).map(() => watch(node, `comments/${video}`)));

describe('viewers on several nodes', () => {
  it('are counted together, through the loss of the owner and its return', async (t) => {
    const cluster = await testCluster(t);
    const [owner, second, third] = cluster.nodes;
    const video = await cluster.idOwnedBy(owner, 'video');
    const counter = await watch(third, `viewers/${video}`);
    await watchOn(owner, video, 1);
    const leavers = await watchOn(second, video, 2);
    await watchOn(third, video, 4);
    await counter.showing({count: 7});

    await owner.kill();
    await counter.showing({count: 6});
    await owner.restart();
    await cluster.settled();
    leavers.forEach((viewer) => viewer.drop());
    await counter.showing({count: 4});
    await third.kill();
    await (await watch(second, `viewers/${video}`)).showing({count: 0});
  });

  it('cost the owner one message for each node, however many they are', async (t) => {
    const cluster = await testCluster(t);
    const [owner, edge] = cluster.nodes;
    const author = await connectAs(owner, 'author');
    const bytesSent = async () => (await cluster.status(owner)).nodes[0].bytesSent;
    const costOf = async (count) => {
      const video = await cluster.idOwnedBy(owner, 'video', `seen-by-${count}`);
      const viewers = await watchOn(edge, video, count);
      const before = await bytesSent();
      await postMany(author, video, 200, 'x'.repeat(2000));
      for (const viewer of viewers) await viewer.through(200);
      return (await bytesSent()) - before;
    };
    const [one, many] = [await costOf(1), await costOf(40)];
    assert.ok(one > 200 * 2000, `${one} bytes cannot hold the comments`);
    assert.ok(many < 1.5 * one, `${many} bytes for 40 viewers, and ${one} for one`);
  });
});
