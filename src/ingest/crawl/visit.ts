import { LatentError, quote } from '../../errors.js';
import { htmlToText, oneLine, webAddress } from '../formats/html-text.js';
import { articleOf, parseDom, type Page } from '../formats/page.js';
import type { ResultRules } from './options.js';

/** A page whose main text is mostly links is an index: worth following, but no document. */
const MOST_LINKED_SHARE = 0.7;

export interface Visit {
  pages: Page[];
  links: string[];
  /** The page's own instructions to crawlers, such as "noindex, nofollow". */
  robots: string;
}

/** A title or a snippet on a page of results. */
interface Part {
  isTitle: boolean;
  html: string;
  link?: string | null;
}

function select(document: Document, selector: string): Element[] {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    throw new LatentError(
      'BAD_INPUT',
      `${quote(selector)} is not a CSS selector, as "h3 > a" or ".snippet" is.`,
    );
  }
}

const linkOf = (element: Element) =>
  (element.closest('a[href]') ?? element.querySelector('a[href]'))?.getAttribute('href');

function partsBySelector(document: Document, title: string, snippet: string): Part[] {
  const titles = new Set(select(document, title));
  const snippets = new Set(select(document, snippet));
  return select(document, '*')
    .filter((element) => titles.has(element) || snippets.has(element))
    .map((element) => ({ isTitle: titles.has(element), html: element.innerHTML, link: linkOf(element) }));
}

function partsByPattern(html: string, title: string, snippet: string): Part[] {
  const matches = (pattern: string, isTitle: boolean) =>
    [...html.matchAll(new RegExp(pattern, 'gis'))].map((match) => {
      const link = /<a\s[^<>]*?href=["']?([^"'\s>]+)/i.exec(match[0])?.[1];
      return { isTitle, html: match[1] ?? match[0], link: link && htmlToText(link), index: match.index };
    });
  return [...matches(title, true), ...matches(snippet, false)].sort((a, b) => a.index - b.index);
}

/** Pairs by position and not by count, so that a result without a snippet does not shift all that follow. */
function resultsOf(parts: Part[], base: string): Page[] {
  const results: Page[] = [];
  for (const { isTitle, html, link } of parts) {
    const last = results.at(-1);
    const text = htmlToText(html);
    if (isTitle) results.push({ title: oneLine(text), text: '', tags: [], url: webAddress(link, base) });
    else if (last) last.text = `${last.text}\n${text}`.trim();
  }
  return results;
}

/** What a fetched page yields: its article and its links, or under `rules` its results and the next page. */
export function visit(html: string, url: string, rules?: ResultRules): Visit {
  const document = parseDom(html);
  const base = webAddress(document.querySelector('base[href]')?.getAttribute('href'), url) ?? url;
  const addresses = (elements: Element[]) =>
    elements.flatMap((element) => webAddress(linkOf(element), base) ?? []);
  const robots = select(document, 'meta[name="robots" i], meta[name="latentql" i]')
    .map((meta) => meta.getAttribute('content'))
    .join();

  if (rules) {
    const parts = rules.titleSelector
      ? partsBySelector(document, rules.titleSelector, rules.snippetSelector!)
      : partsByPattern(html, rules.titlePattern!, rules.snippetPattern!);
    const links = rules.nextSelector ? addresses(select(document, rules.nextSelector)) : [];
    return { pages: resultsOf(parts, base), links, robots };
  }

  const anchors = select(document, 'a[href]:not([rel~="nofollow" i])');
  const links = [...new Set(addresses(anchors))];
  const labels = new Set(anchors.map((anchor) => oneLine(anchor.textContent ?? '')));
  const page = { ...articleOf(document), url };
  return { pages: linkedShare(page.text, labels) > MOST_LINKED_SHARE ? [] : [page], links, robots };
}

function linkedShare(text: string, labels: Set<string>): number {
  const linked = text.split('\n').filter((line) => labels.has(line));
  return linked.join('\n').length / text.length;
}
