import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { useAgent } from 'request-filtering-agent';
import { LatentError, messageOf } from '../../errors.js';
import { unpacked } from '../bytes.js';
import { inMegabytes } from '../limits.js';

export const USER_AGENT = 'LatentQL';
const READABLE = /^$|^text\/(html|plain)|xml|rss|atom|^application\/octet-stream/i;
/** Clouds hand out credentials at these addresses, and no blog lives there. */
const CLOUD_METADATA = ['169.254.0.0/16', '100.100.100.200', 'fd00:ec2::254', '::ffff:169.254.0.0/112'];

/** The private addresses that the operator allows: all of them, or a list of addresses and CIDR ranges. */
export type PrivateAccess = boolean | string[];

export interface RequestLimits {
  allowPrivate: PrivateAccess;
  maxBytes: number;
  /** Take a body of any type, and of a larger one its first `maxBytes`, as for robots.txt. */
  takesAnything?: boolean;
  seconds: number;
  signal: AbortSignal;
}

export interface Answer {
  url: string;
  status: number;
  headers: IncomingHttpHeaders;
  /** Each X-Robots-Tag header by itself, since each may speak to another crawler. */
  robotsTags: string[];
  /** Absent unless the request succeeded with something that could be a page or a feed. */
  body?: Buffer;
}

async function bodyOf(
  response: IncomingMessage,
  { maxBytes, takesAnything }: RequestLimits,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of unpacked(response)) {
    size += chunk.length;
    if (size > maxBytes && takesAnything) return Buffer.concat([...chunks, chunk], maxBytes);
    if (size > maxBytes) {
      throw new LatentError(
        'LIMIT_EXCEEDED',
        `it is larger than ${inMegabytes(maxBytes)}. Raise maxMegabytes.`,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * One GET, following no redirect. The agent checks the address that the socket is about to use, so a name that
 * resolves to a private address is refused too. (`fetch` would ignore the agent.)
 */
export async function request(url: string, limits: RequestLimits): Promise<Answer> {
  const { allowPrivate, seconds, signal } = limits;
  const agent = useAgent(url, {
    allowPrivateIPAddress: allowPrivate === true,
    allowIPAddressList: Array.isArray(allowPrivate) ? allowPrivate : [],
    denyIPAddressList: CLOUD_METADATA,
  });
  const headers = {
    'user-agent': USER_AGENT,
    accept: 'text/html, application/xhtml+xml, application/rss+xml, application/atom+xml, */*;q=0.5',
    'accept-encoding': 'gzip',
  };
  const sent = (url.startsWith('https') ? https : http).get(url, { agent, headers, signal });
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    sent.destroy(new Error('timed out'));
  }, seconds * 1000);
  // Once the response has begun, a failure also ends its body, and is reported from there.
  sent.on('error', () => {});

  try {
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const robotsTags = response.headersDistinct['x-robots-tag'] ?? [];
    const answer = { url, status: response.statusCode!, headers: response.headers, robotsTags };
    const isReadable = limits.takesAnything || READABLE.test(answer.headers['content-type'] ?? '');
    if (answer.status >= 300 || !isReadable) return answer;
    const body = await bodyOf(response, limits);
    // A body of unstated length ends without an error when its socket is closed.
    if (late) throw new Error('timed out');
    signal.throwIfAborted();
    return { ...answer, body };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof LatentError) throw error;
    if (late) throw new LatentError('FETCH_FAILED', `it did not answer in ${seconds} s. Raise timeout.`);
    // request-filtering-agent throws a plain Error with no code, so only its text tells.
    if (/^DNS lookup .* is not allowed/.test(messageOf(error))) {
      const remedy = 'The operator can allow it by starting LatentQL with --allow-private-addresses.';
      throw new LatentError('FORBIDDEN', `it is at a private address. ${remedy}`);
    }
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw new LatentError('FETCH_FAILED', `the request failed (${cause}). Check the address.`);
  } finally {
    clearTimeout(timer);
    sent.destroy();
  }
}
