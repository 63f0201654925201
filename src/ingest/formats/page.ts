import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { firstDate } from '../dates.js';
import { htmlToText, oneLine, webAddress } from './html-text.js';

export interface Page {
  title: string;
  text: string;
  tags: string[];
  date?: string;
  url?: string;
  author?: string;
}

/** Where pages state the day of publication, most reliable first. */
const DATE_SELECTORS = [
  'meta[property="article:published_time"], [itemprop="datePublished"]',
  'meta[name="date" i], meta[name="pubdate" i], meta[name="publishdate" i], meta[name="dc.date" i]',
  'time.published, time[pubdate], abbr.published, article time',
  'time',
  '.post-date, .entry-date, .published, .date',
];

/** linkedom does not supply the html and body elements that HTML lets a page leave out. */
export function parseDom(html: string): Document {
  const { document } = parseHTML(html);
  if (document.querySelector('html > body')) return document;
  const content = html.replace(/<\/?(?:html|head|body|!doctype)(?:\s[^<>]*)?>/gi, '');
  return parseHTML(`<html><head></head><body>${content}</body></html>`).document;
}

function valuesOf(document: Document, selector: string): string[] {
  return [...document.querySelectorAll(selector)].map((element) => {
    const attribute = ['content', 'datetime', 'title'].find((name) => element.hasAttribute(name));
    return oneLine((attribute ? element.getAttribute(attribute) : element.textContent) ?? '');
  });
}

/** The title, date and main text of a page, without its menus, sidebars and comments. Consumes `document`. */
export function articleOf(document: Document): Page {
  const dates = DATE_SELECTORS.map((selector) => valuesOf(document, selector)[0]);
  const tags = valuesOf(document, 'meta[property="article:tag"]');
  const url =
    webAddress(document.querySelector('link[rel="canonical"]')?.getAttribute('href')) ??
    webAddress(valuesOf(document, 'meta[property="og:url"]')[0]);
  const title = document.querySelector('title')?.textContent;
  const heading = document.querySelector('h1')?.textContent;

  const article = new Readability(document).parse();
  return {
    title: oneLine(article?.title || title || heading || ''),
    text: htmlToText(article?.content ?? ''),
    tags,
    date: firstDate([article?.publishedTime, ...dates]),
    url,
    author: oneLine(article?.byline ?? '') || undefined,
  };
}

export const parsePage = (html: string): Page => articleOf(parseDom(html));
