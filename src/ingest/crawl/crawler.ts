import { createHash } from 'node:crypto';
import { contentOf } from '../../content.js';
import { LatentError, type ErrorCode } from '../../errors.js';
import { parseOptions } from '../../options.js';
import { Converter } from '../conversion.js';
import { MAX_KEY_LENGTH, type DocumentInput } from '../document.js';
import { formatOfMarkup } from '../format.js';
import { webAddress } from '../formats/html-text.js';
import { limits } from '../limits.js';
import { importOptions } from '../options.js';
import { ParserThread } from '../parser-thread.js';
import { unpack } from '../parsers.js';
import { FileFault, rowFrom, type Row } from '../rows.js';
import { Warnings } from '../warnings.js';
import { textOf } from './charset.js';
import { Fetcher, OutOfTime } from './fetcher.js';
import { crawlOptions, type CrawlInput, type CrawlOptions } from './options.js';
import type { Answer, PrivateAccess } from './request.js';
import { directivesOf } from './robots.js';

const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|css|js|json|pdf|zip|gz|mp[34]|mov|woff2?|docx?|xlsx?|exe|dmg)$/i;
const LONGEST_ADDRESS = 1000;

export interface CrawlContext {
  allowPrivate?: PrivateAccess;
  signal?: AbortSignal;
  /** Told the share of the work that is done, from 0 to 1. */
  onProgress?(share: number): void;
}

export interface CrawlResult {
  documents: DocumentInput[];
  /** How many addresses were tried. */
  pages: number;
  failures: { url: string; code: ErrorCode; message: string }[];
  /** Whether a limit on pages, time or text ended the crawl with addresses left to fetch. */
  truncated: boolean;
}

interface Target {
  url: string;
  depth: number;
  /** The site that a followed link must stay in. A starting address may redirect anywhere. */
  site?: string;
  /** The feed entry whose full text this page holds. */
  entry?: DocumentInput;
}

const siteOf = (url: string) => new URL(url).host.replace(/^www\./, '');

/** A page or a feed is a file of its own, whose addresses are its keys. */
function documentsOf(url: string, rows: Row[]): DocumentInput[] {
  const source = { name: url, file: url, format: 'feed' as const, warnings: new Warnings() };
  const converter = new Converter(source, importOptions.parse({}));
  return [...converter.add(rows), ...converter.finish()];
}

/** One crawl, breadth first and one request at a time, so that the same site gives the same documents. */
class Crawler {
  readonly result: CrawlResult = { documents: [], pages: 0, failures: [], truncated: false };
  outOfTime = false;
  private readonly queue: Target[] = [];
  private readonly seen = new Set<string>();
  /** The keys and digests of the documents kept, since sites show one post at many addresses. */
  private readonly kept = new Set<string>();
  private textSize = 0;

  constructor(
    private readonly options: CrawlOptions,
    private readonly fetcher: Fetcher,
    private readonly parser: ParserThread,
  ) {
    for (const url of options.urls) this.enqueue({ url: webAddress(url)!, depth: 0 });
  }

  async run({ signal, onProgress }: CrawlContext, late: AbortSignal): Promise<void> {
    const { result, queue } = this;
    for (const target of queue) {
      try {
        await this.fetch(target);
      } catch (error) {
        signal?.throwIfAborted();
        if (late.aborted) return void (result.truncated = true);
        if (error instanceof OutOfTime) {
          result.truncated = this.outOfTime = true;
          continue;
        }
        if (!(error instanceof LatentError || error instanceof FileFault)) throw error;
        if (error.code === 'BAD_INPUT') throw new LatentError(error.code, error.message);
        result.failures.push({
          url: target.url,
          code: error.code,
          message: `${target.url}: ${error.message}`,
        });
      }
      result.pages++;
      onProgress?.(result.pages / queue.length);
      if (this.textSize > limits.wholeFile) return void (result.truncated ||= result.pages < queue.length);
    }
  }

  private enqueue(target: Target): void {
    if (this.seen.has(target.url)) return;
    if (this.queue.length === this.options.maxPages) return void (this.result.truncated = true);
    this.seen.add(target.url);
    this.queue.push(target);
  }

  private mayFollow(url: string, site: string): boolean {
    const { include, exclude } = this.options;
    const has = (part: string) => url.includes(part);
    const isWanted = (include.length === 0 || include.some(has)) && !exclude.some(has);
    return (
      isWanted &&
      siteOf(url) === site &&
      url.length <= LONGEST_ADDRESS &&
      !NOT_A_PAGE.test(new URL(url).pathname)
    );
  }

  private async fetch({ url, depth, site, entry }: Target): Promise<void> {
    const answer = await this.fetcher.get(url, (next) => !site || this.mayFollow(next, site));
    if (!answer) return;
    this.seen.add(answer.url);
    const text = answer.body && (await textOf(answer, this.options));
    const type = answer.headers['content-type'] ?? '';
    const format = text && formatOfMarkup(text);
    if (format === 'feed') {
      // A feed met along the way only repeats the site's pages.
      if (depth === 0) await this.takeFeed(text!, answer.url);
    } else if (text && (/html/i.test(type) || (format && !/xml/i.test(type)))) {
      await this.takePage(text, answer, depth, entry);
    } else if (!site) {
      throw new LatentError(
        'FETCH_FAILED',
        `it holds no page or feed (its type is ${type || 'not stated'}).`,
      );
    }
  }

  private async takeFeed(xml: string, url: string): Promise<void> {
    const rows = [...unpack(await this.parser.run('feed', xml, url))].flat();
    for (const entry of documentsOf(url, rows)) {
      if (this.keep(entry) && this.options.fullText && entry.url)
        this.enqueue({ url: entry.url, depth: 1, entry });
    }
  }

  private async takePage(
    html: string,
    { url, robotsTags }: Answer,
    depth: number,
    entry?: DocumentInput,
  ): Promise<void> {
    const rules = entry ? undefined : this.options.results;
    const { pages, links, robots } = await this.parser.run('visit', html, url, rules);
    const { mayIndex, mayFollow } = directivesOf(robots, robotsTags);
    const indexed = mayIndex ? pages : [];
    if (entry) {
      const [{ text } = entry] = documentsOf(
        url,
        indexed.map((page) => rowFrom(page)),
      );
      this.textSize += text.length;
      if (text.length > entry.text.length) entry.text = text;
      return;
    }
    if (rules && pages.length === 0)
      throw new LatentError('FETCH_FAILED', 'no title on it matches the rules for results.');

    // A result's key is not its bare address, or it would replace the whole page from another crawl.
    const keyOf = (address = '') =>
      address && address.length < MAX_KEY_LENGTH - 7 ? address + (rules ? '#result' : '') : '';
    for (const document of documentsOf(
      url,
      indexed.map((page) => rowFrom({ key: keyOf(page.url), ...page })),
    )) {
      if (rules || document.text) this.keep(document);
    }
    if (!mayFollow || (!rules && depth >= this.options.maxDepth)) return;
    const site = siteOf(url);
    for (const link of links)
      if (this.mayFollow(link, site)) this.enqueue({ url: link, depth: depth + 1, site });
  }

  private keep(document: DocumentInput): boolean {
    const digest = createHash('sha256').update(contentOf(document)).digest('base64');
    const marks = [digest, document.key ?? digest];
    if (marks.some((mark) => this.kept.has(mark))) return false;
    for (const mark of marks) this.kept.add(mark);
    this.result.documents.push(document);
    this.textSize += document.text.length;
    return true;
  }
}

/** Fetches feeds and pages as documents. An address that fails is listed; the crawl fails only if it has nothing. */
export async function crawl(input: CrawlInput, context: CrawlContext = {}): Promise<CrawlResult> {
  const options = parseOptions(crawlOptions, input, 'options');
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), options.maxSeconds * 1000);
  const signal = AbortSignal.any([late.signal, ...(context.signal ? [context.signal] : [])]);
  const parser = new ParserThread(Math.max(options.timeout * 1000, 10_000));
  const crawler = new Crawler(options, new Fetcher(options, context.allowPrivate ?? false, signal), parser);
  try {
    await crawler.run(context, late.signal);
  } finally {
    clearTimeout(timer);
    await parser.close();
  }

  const { documents, failures, pages } = crawler.result;
  if (documents.length > 0) return crawler.result;
  if (failures.length > 0) throw new LatentError(failures[0].code, failures[0].message);
  const cause =
    late.signal.aborted || crawler.outOfTime
      ? `within ${options.maxSeconds} s. Raise maxSeconds`
      : `on ${pages} page(s). Start from a feed or an article, or raise maxDepth`;
  throw new LatentError('FETCH_FAILED', `The crawl found no text ${cause}.`);
}
