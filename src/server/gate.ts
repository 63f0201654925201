import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';
import cors from 'cors';
import type { RequestHandler, Response } from 'express';
import { LatentError, quote } from '../errors.js';
import { Keys } from '../services/access/keys.js';
import { requireRole, type Caller, type Role } from '../services/access/roles.js';
import type { App } from '../services/app.js';
import { RateLimit } from './rate-limit.js';
import type { ServerSettings } from './settings.js';

const ANONYMOUS: Caller = { name: '', role: 'write' };

/** Names that no DNS server can point elsewhere. Browsers resolve all of .localhost themselves (RFC 6761). */
const isLoopback = (host: string) =>
  /^(localhost|.+\.localhost|::1|\[::1\])$/i.test(host) || (isIPv4(host) && host.startsWith('127.'));

export const callerOf = (response: Response): Caller => response.locals.caller as Caller;

/** For a route that needs more than its method implies. */
export const only =
  (role: Role): RequestHandler =>
  (_request, response, next) => {
    requireRole(callerOf(response), role);
    next();
  };

/** Decides who may use the server, over HTTP and WebSocket alike. */
export class Gate {
  private readonly keys: Keys;
  private readonly rate: RateLimit;
  private readonly exposed: boolean;

  constructor(
    app: App,
    private readonly settings: ServerSettings,
  ) {
    this.keys = app.use(Keys);
    this.rate = new RateLimit(settings.rateLimit);
    this.exposed = !isLoopback(settings.host);
    if (!this.exposed || this.keys.inUse) return;
    const message = `Listening on ${settings.host} without keys would let anyone read and delete the data. Run \`latentql keys create NAME --write\` first.`;
    throw new LatentError('FORBIDDEN', message);
  }

  private get keyless(): boolean {
    return !this.exposed && !this.keys.inUse;
  }

  /** Refuses what a page of another site has made a browser send, directly or by pointing its own name at loopback. */
  checkSource({ host = '', origin, ...headers }: IncomingHttpHeaders): void {
    if (this.keyless && !isLoopback(host.replace(/:\d+$/, ''))) {
      const message = `A server without keys answers only as localhost, not as ${quote(host)}. To use another name, run \`latentql keys create\`.`;
      throw new LatentError('FORBIDDEN', message);
    }
    // An image or script tag sends no Origin, but the browser still says whose it is.
    const foreign = origin
      ? origin !== `http://${host}` && origin !== `https://${host}` && !this.settings.origins.includes(origin)
      : headers['sec-fetch-site']?.endsWith('-site') && headers['sec-fetch-dest'] !== 'document';
    if (!foreign) return;
    const message = `Pages of ${origin ? quote(origin) : 'other sites'} may not call this server. Allow an origin with --origin.`;
    throw new LatentError('FORBIDDEN', message);
  }

  /** Who sent an Authorization header, or none. */
  identify(authorization: unknown): Caller {
    const secret = typeof authorization === 'string' ? authorization.replace(/^Bearer +/i, '') : '';
    const caller = (secret && this.keys.identify(secret)) || (this.keyless && ANONYMOUS);
    if (caller) return caller;
    throw new LatentError(
      'UNAUTHENTICATED',
      secret
        ? 'The API key is unknown, or has been revoked.'
        : 'This server needs an API key. Send it as "Authorization: Bearer KEY", or give a command --key.',
    );
  }

  /** Identifies the caller, and counts one request against its rate. */
  admit(authorization: unknown): Caller {
    const caller = this.identify(authorization);
    this.rate.take(caller.name);
    return caller;
  }

  /** Goes before everything, pages included. It answers the preflight requests of listed origins. */
  sources(): RequestHandler {
    const { origins } = this.settings;
    const share = cors({
      origin: origins,
      maxAge: 600,
      exposedHeaders: ['content-disposition', 'latentql-revision', 'retry-after'],
    });
    return (request, response, next) => {
      this.checkSource(request.headers);
      if (origins.length > 0) share(request, response, next);
      else next();
    };
  }

  /** Goes before everything that touches data, and before any body is read. */
  callers(): RequestHandler {
    return (request, response, next) => {
      response.locals.caller = this.admit(request.headers.authorization);
      next();
    };
  }

  /** Goes before all routes but GraphQL, so that a new one is guarded without asking. */
  methods(): RequestHandler {
    return ({ method }, response, next) => {
      if (method !== 'GET' && method !== 'HEAD') requireRole(callerOf(response), 'write');
      response.setHeader('x-content-type-options', 'nosniff');
      next();
    };
  }
}
