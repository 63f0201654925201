import { setTimeout as sleep } from 'node:timers/promises';
import { LatentError } from '../../errors.js';
import { webAddress } from '../formats/html-text.js';
import type { CrawlOptions } from './options.js';
import { request, type Answer, type PrivateAccess, type RequestLimits } from './request.js';
import { parseRobots, ROBOTS_BYTES, type Robots } from './robots.js';

const MOST_REDIRECTS = 10;
const ATTEMPTS = 3;

const failure = (message: string) => new LatentError('FETCH_FAILED', message);

/** A host's next turn would come after the crawl's end. Other hosts may still have theirs. */
export class OutOfTime extends Error {}

/** Retry-After holds seconds or a date (RFC 9110, 10.2.3). */
function askedWait(header = ''): number {
  return /^\d+$/.test(header.trim()) ? Number(header) * 1000 : Date.parse(header) - Date.now();
}

/** Node gives a header's bytes as Latin-1 characters. Escaping those keeps an address in UTF-8, or any encoding, whole. */
const locationOf = ({ headers }: Answer) =>
  headers.location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

/** Fetches as a good guest does: only what robots.txt allows, slowly, and waiting when asked to. */
export class Fetcher {
  private readonly robots = new Map<string, Promise<Robots>>();
  /** For each host, the time before which it must be left alone. */
  private readonly notBefore = new Map<string, number>();
  private readonly limits: RequestLimits;
  private readonly deadline: number;

  constructor(
    private readonly options: CrawlOptions,
    allowPrivate: PrivateAccess,
    signal: AbortSignal,
  ) {
    this.limits = {
      allowPrivate,
      signal,
      maxBytes: options.maxMegabytes * 2 ** 20,
      seconds: options.timeout,
    };
    this.deadline = performance.now() + options.maxSeconds * 1000;
  }

  /** The answer at the end of `url`'s redirects, or nothing if `mayFollow` declines one of them. */
  async get(url: string, mayFollow: (url: string) => boolean): Promise<Answer | undefined> {
    const answer = await this.follow(url, mayFollow, async (hop) => {
      const robots = await this.robotsFor(hop);
      if (!robots.allows(hop)) throw failure("the site's robots.txt does not allow it.");
      return this.send(hop, Math.max(this.options.delay, robots.delay), this.limits);
    });
    if (answer && answer.status >= 300) throw failure(`the server answered with status ${answer.status}.`);
    return answer;
  }

  private async follow(
    url: string,
    mayFollow: (url: string) => boolean,
    get: (url: string) => Promise<Answer>,
  ) {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const answer = await get(url);
      if (![301, 302, 303, 307, 308].includes(answer.status)) return answer;
      const next = webAddress(locationOf(answer), url);
      if (!next) throw failure('it redirects to something that is not a web address.');
      if (!mayFollow(next)) return undefined;
      url = next;
    }
    throw failure(`it redirects more than ${MOST_REDIRECTS} times.`);
  }

  private robotsFor(url: string): Promise<Robots> {
    const address = new URL('/robots.txt', url).href;
    if (!this.robots.has(address)) this.robots.set(address, this.fetchRobots(address));
    return this.robots.get(address)!;
  }

  /** By RFC 9309, 2.3.1, a missing file allows everything, and one that cannot be reached allows nothing. */
  private async fetchRobots(address: string): Promise<Robots> {
    const limits = { ...this.limits, maxBytes: ROBOTS_BYTES, takesAnything: true };
    const { status, body } = (await this.follow(
      address,
      () => true,
      (hop) => this.send(hop, 0, limits),
    ))!;
    if (status >= 500 || status === 429) {
      throw failure(`the site's robots.txt answered with status ${status}, so nothing there may be fetched.`);
    }
    return parseRobots(address, body);
  }

  private async send(url: string, delay: number, limits: RequestLimits): Promise<Answer> {
    const { host } = new URL(url);
    for (let attempt = 1; ; attempt++) {
      const notBefore = this.notBefore.get(host) ?? 0;
      const wait = Math.ceil(notBefore - performance.now());
      if (wait > 0 && notBefore > this.deadline) {
        if (attempt === 1) throw new OutOfTime();
        throw failure(
          `the server asks to try again in ${Math.ceil(wait / 1000)} s, which is after maxSeconds.`,
        );
      }
      if (wait > 0) await sleep(wait, undefined, { signal: limits.signal });

      let rest = delay * 1000;
      try {
        const answer = await request(url, limits);
        if (answer.status !== 429 && answer.status !== 503) return answer;
        const asked = askedWait(answer.headers['retry-after']);
        rest = Math.max(rest, Number.isNaN(asked) ? 2 ** attempt * this.options.delay * 1000 : asked);
        if (attempt === ATTEMPTS) return answer;
      } finally {
        this.notBefore.set(host, performance.now() + rest);
      }
    }
  }
}
