// A reverse proxy on loopback, for HTTP and WebSocket, that can fail in the ways that deployed ones do.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';

function errorPage(response, status) {
  if (response.headersSent) return response.destroy();
  response
    .writeHead(status, { 'content-type': 'text/html' })
    .end(`<html><body><h1>${status}</h1></body></html>`);
}

/** `upstream()` is the URL of the server behind it. */
export async function startProxy(upstream) {
  const tunnels = new Set();
  const place = () => ({ host: '127.0.0.1', port: new URL(upstream()).port });
  const proxy = {
    /** What becomes of imports: `refuse` with a status before the server sees them, or `lose` the server's answer. */
    imports: {},
    /** How many WebSockets have been opened. */
    socketCount: 0,
    dropSockets: () => tunnels.forEach((socket) => socket.destroy()),
    close() {
      proxy.dropSockets();
      server.close().closeAllConnections();
    },
  };

  const server = createServer((request, response) => {
    const { method, url: path, headers } = request;
    const { refuse, lose } = path.includes('/documents?') && !path.includes('preview=') ? proxy.imports : {};
    if (refuse) return request.resume().on('end', () => errorPage(response, refuse));
    const onward = forward({ ...place(), method, path, headers, agent: false }, (answer) => {
      if (lose) return answer.resume().on('end', () => errorPage(response, 504));
      response.writeHead(answer.statusCode, answer.headers);
      pipeline(answer, response, () => {});
    });
    onward.on('error', () => errorPage(response, 502));
    request.pipe(onward);
  });

  server.on('upgrade', ({ url, headers }, socket) => {
    const onward = connect(place());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    tunnels.add(socket);
    proxy.socketCount++;
    pipeline(socket, onward, socket, () => tunnels.delete(socket));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(proxy, { origin: `http://127.0.0.1:${server.address().port}` });
}
