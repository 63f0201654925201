/** What a site says to crawlers: robots.txt (RFC 9309), and the directives in a page's meta elements and headers. */
import { createRequire } from 'node:module';
import { USER_AGENT } from './request.js';

interface ParsedRobots {
  isAllowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

// The package's types describe a default export, but it is a CommonJS function.
const parse = createRequire(import.meta.url)('robots-parser') as (url: string, text: string) => ParsedRobots;

/** RFC 9309, 2.5, asks that at least 500 KiB be read, and lets a crawler ignore the rest. */
export const ROBOTS_BYTES = 512 * 1024;

export interface Robots {
  allows(url: string): boolean;
  /** Seconds between requests. */
  delay: number;
}

/** By RFC 9309, 2.2.2, "%7E" and "~" are one character. The package compares them as they are written. */
const withPlainUnreserved = (text: string) =>
  text.replace(/%([\da-f]{2})/gi, (escape, code: string) => {
    const character = String.fromCharCode(parseInt(code, 16));
    return /[\w.~-]/.test(character) ? character : escape;
  });

export function parseRobots(address: string, body: Buffer = Buffer.alloc(0)): Robots {
  // A rule that the limit has cut short would match more than it should.
  const whole = body.length < ROBOTS_BYTES ? body : body.subarray(0, body.lastIndexOf('\n') + 1);
  const robots = parse(address, withPlainUnreserved(new TextDecoder().decode(whole)));
  return {
    allows: (url) => Boolean(robots.isAllowed(withPlainUnreserved(url), USER_AGENT)),
    delay: robots.getCrawlDelay(USER_AGENT) ?? 0,
  };
}

/** Directives with a value have a colon too, as the name of a crawler does. */
const WITH_VALUE = /^(max-[\w-]+|unavailable_after)$/;

/** The directives of one X-Robots-Tag header that are meant for us. "name:" addresses all that follows it. */
function directivesForUs(header: string): string[] {
  let isForUs = true;
  return header.split(',').flatMap((part) => {
    const [, name, rest] = /^\s*([\w-]+)\s*:(.*)$/.exec(part) ?? [];
    const isAddressed = name && !WITH_VALUE.test(name);
    if (isAddressed) isForUs = name === USER_AGENT.toLowerCase();
    return isForUs ? (isAddressed ? rest : part) : [];
  });
}

/** `meta` is the content of the page's meta elements for robots. */
export function directivesOf(meta: string, headers: string[]) {
  const written = [
    ...meta.toLowerCase().split(','),
    ...headers.flatMap((header) => directivesForUs(header.toLowerCase())),
  ];
  const directives = written.filter((part) => !part.includes(':')).flatMap((part) => part.split(/[\s;]+/));
  const lacks = (directive: string) => !directives.includes(directive) && !directives.includes('none');
  return { mayIndex: lacks('noindex'), mayFollow: lacks('nofollow') };
}
