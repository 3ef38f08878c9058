// Bun's WebSocket pub/sub. A message from /pub/... goes as it is to the viewers at /sub/VIDEO.
// With a second argument, each video's messages gather for that many milliseconds, and go as the
// lines of one frame.

// The topic is at a fixed place in an event, so nothing is parsed.
const TOPIC_START = '{"topic":"comments/'.length;

const batchMs = Number(process.argv[3] ?? 0);
const batches = new Map();

function sendBatches() {
  for (const [video, lines] of batches) server.publish(video, lines);
  batches.clear();
}

if (batchMs > 0) setInterval(sendBatches, batchMs);

const server = Bun.serve({
  hostname: '127.0.0.1',
  port: Number(process.argv[2]),
  fetch(request) {
    const [, role, video] = new URL(request.url).pathname.split('/');
    if (server.upgrade(request, {data: role === 'sub' ? video : undefined})) return undefined;
    return new Response('Expected a WebSocket', {status: 400});
  },
  websocket: {
    perMessageDeflate: false,
    open(socket) {
      if (socket.data) socket.subscribe(socket.data);
    },
    message(socket, event) {
      const video = event.slice(TOPIC_START, event.indexOf('"', TOPIC_START));
      if (batchMs === 0) server.publish(video, event);
      else batches.set(video, `${batches.get(video) ?? ''}${event}\n`);
    },
  },
});
