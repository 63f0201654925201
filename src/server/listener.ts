import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { RequestHandler } from 'express';
import { LatentError, messageOf } from '../errors.js';
import { Abandoned } from '../runtime/byte-cache.js';

/** How long a client may send nothing of its request, or take nothing of the answer. */
const STALL_MS = 300_000;

/** An HTTP server that can finish its requests before it closes. */
export class Listener {
  readonly server: Server;
  private readonly answering = new Set<ServerResponse>();

  constructor(handle: RequestListener) {
    // An upload may take as long as its import does. Idle connections outlive those of the usual proxies.
    const timeouts = { requestTimeout: 0, headersTimeout: 70_000, keepAliveTimeout: 65_000 };
    this.server = createServer(timeouts, (request, response) => {
      this.answering.add(response.on('close', () => this.answering.delete(response)));
      if (!this.server.listening) response.setHeader('connection', 'close');
      handle(request, response);
    });
  }

  /** Returns the server's origin. */
  async listen(host: string, port: number): Promise<string> {
    await once(this.server.listen(port, host), 'listening').catch((error: unknown) => {
      const message = `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --port.`;
      throw new LatentError('UNAVAILABLE', message);
    });
    return `http://${isIPv6(host) ? `[${host}]` : host}:${(this.server.address() as AddressInfo).port}`;
  }

  /** Accepts no more connections, and waits at most so long for the requests that have begun. */
  async drain(milliseconds: number): Promise<void> {
    this.server.close();
    for (const response of this.answering)
      if (!response.headersSent) response.setHeader('connection', 'close');
    const deadline = performance.now() + milliseconds;
    while (this.answering.size > 0 && performance.now() < deadline) await setTimeout(10);
  }
}

const CLOSED = new Abandoned('UNAVAILABLE', 'The connection has closed.');

/** Aborted once the answer has been sent, or the client has left. */
export function signalOf(response: ServerResponse): AbortSignal {
  if (response.closed) return AbortSignal.abort(CLOSED);
  const controller = new AbortController();
  response.once('close', () => controller.abort(CLOSED));
  return controller.signal;
}

/** Hangs up on a stalled upload or download, which would keep its lock or its snapshot for ever. */
export const dropStalled: RequestHandler = (request, response, next) => {
  response.setTimeout(STALL_MS, () => {
    const awaitsClient = response.writableNeedDrain || (!request.complete && request.readableLength === 0);
    if (awaitsClient) response.destroy();
  });
  next();
};
