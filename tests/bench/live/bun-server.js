// Bun's WebSocket pub/sub. A message from /pub/... goes as it is to the viewers at /sub/VIDEO.

// The topic is at a fixed place in an event, so nothing is parsed.
const TOPIC_START = '{"topic":"comments/'.length;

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
      server.publish(event.slice(TOPIC_START, event.indexOf('"', TOPIC_START)), event);
    },
  },
});
