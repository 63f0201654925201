import { DomHandler, DomUtils, Parser } from 'htmlparser2';
import { quote } from '../../errors.js';
import { firstDate } from '../dates.js';
import { MAX_KEY_LENGTH } from '../document.js';
import { FEED_ROOT } from '../format.js';
import { countLineBreaks, FileFault, rowFrom, type ParsedFile, type Row } from '../rows.js';
import { htmlToText, oneLine, webAddress } from './html-text.js';

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const ENTRY = /^(item|(\w+:)?entry)$/;
/** WordPress's own shortcodes, which stand for media and are no words of the post. */
const SHORTCODE = /\[\/?(?:caption|wp_caption|gallery|audio|video|playlist|embed)\b[^[\]]*\]/g;

/** The children of an entry that have one of `names`, in the order of the names. */
function children(entry: Element, ...names: string[]): Element[] {
  const prefix = /^\w+:/.exec(entry.name)?.[0] ?? '';
  return names.flatMap((name) =>
    DomUtils.getElementsByTagName(name.includes(':') ? name : prefix + name, entry.children, false),
  );
}

const valuesOf = (entry: Element, ...names: string[]) =>
  children(entry, ...names)
    .map((child) => oneLine(DomUtils.textContent(child)))
    .filter(Boolean);

/** Atom states whether an element holds text, escaped HTML or XHTML (RFC 4287, 3.1); RSS leaves it open. */
function readable(element: Element, isAtom: boolean): string {
  // Content of any other media type, such as an image, is Base64 (RFC 4287, 4.1.3.3).
  if (isAtom && !/^[^/]*$|^text\/|[/+]xml\b/i.test(element.attribs.type ?? '')) return '';
  const content = DomUtils.textContent(element);
  if (element.children.some((child) => 'attribs' in child)) {
    return htmlToText(DomUtils.getInnerHTML(element, { xmlMode: false }));
  }
  const isText = isAtom && !element.attribs.type?.includes('html');
  // Markup in a title or in "text" is told by a closing tag, so that "The <dialog> element" keeps its subject.
  const mayBeText = (isText || element.name === 'title') && !/<\/\w+>|<br\s*\/?>/.test(content);
  if (isText && mayBeText) return content.trim();
  // WordPress stores a paragraph break as an empty line.
  return htmlToText((mayBeText ? content.replaceAll('<', '&lt;') : content).replaceAll('\n\n', '<br>'));
}

/** The address that links in an element are relative to: `base`, as changed by each xml:base above it. */
function baseOf(element: Element, base: string | undefined): string | undefined {
  const outer = element.parent && 'attribs' in element.parent ? baseOf(element.parent, base) : base;
  return webAddress(element.attribs['xml:base'], outer) ?? outer;
}

/** The page that an entry or a whole feed stands for. */
function linkOf(element: Element, base?: string): string | undefined {
  const [written] = valuesOf(element, 'feedburner:origLink', 'link');
  if (written) return webAddress(written, baseOf(element, base));
  const isAlternate = ({ attribs: { href, rel = 'alternate' } }: Element) => href && rel === 'alternate';
  const link = children(element, 'link').find(isAlternate);
  return link && webAddress(link.attribs.href, baseOf(link, base));
}

function fieldsOf(entry: Element, base: string | undefined) {
  const isAtom = entry.name !== 'item';
  const textOf = (...names: string[]) =>
    children(entry, ...names).reduce((text, child) => text || readable(child, isAtom), '');
  const [id] = valuesOf(entry, 'guid', 'id');
  const url = linkOf(entry, base) ?? webAddress(id);
  const [author] = children(entry, 'dc:creator', 'author');
  const [group] = children(entry, 'media:group');
  const text = textOf(
    'content:encoded',
    'content',
    'yandex:full-text',
    'description',
    'summary',
    'itunes:summary',
  );

  return {
    // An id such as "17" is unique only in its own feed, and a corpus may hold many feeds.
    key: id && !URL.canParse(id) ? url && `${url}#${id}` : (id ?? url),
    title: textOf('title', 'dc:title'),
    text: (text || (group && valuesOf(group, 'media:description')[0]) || '').replace(SHORTCODE, ''),
    tags: children(entry, 'category', 'dc:subject')
      .filter(({ attribs }) => attribs.domain !== 'post_format' && !attribs.scheme?.endsWith('#kind'))
      .map((tag) => tag.attribs.label ?? tag.attribs.term ?? readable(tag, false)),
    date: firstDate(
      valuesOf(entry, 'wp:post_date_gmt', 'pubDate', 'published', 'dc:date', 'updated', 'wp:post_date'),
    ),
    url,
    author: author && (valuesOf(author, 'name')[0] ?? oneLine(DomUtils.textContent(author))),
  };
}

/** A WordPress export also lists attachments, menus and styles, and posts that their author has not made public. */
function isPublicPost(entry: Element): boolean {
  const [type = 'post'] = valuesOf(entry, 'wp:post_type');
  const [status = 'publish'] = valuesOf(entry, 'wp:status');
  const isPost = !/^(attachment|nav_menu_item|revision|custom_css|wp_.*|acf-.*)$/.test(type);
  return isPost && status === 'publish' && valuesOf(entry, 'wp:post_password').length === 0;
}

/** The entries of an RSS or Atom feed or a WordPress export. `base` is the feed's own address, if known. */
export function parseFeed(xml: string, base?: string): ParsedFile {
  const rows: Row[] = [];
  const warnings: string[] = [];
  const keys = new Set<string | undefined>();
  let line = 1;
  let counted = 0;
  let withheld = 0;

  const handler = new DomHandler(null, { xmlMode: true, withStartIndices: true }, (element) => {
    if (!ENTRY.test(element.name) || !element.parent || element.startIndex! < counted) return;
    line += countLineBreaks(xml.slice(counted, element.startIndex!));
    counted = element.startIndex!;
    if (isPublicPost(element)) {
      if (rows.length === 0 && 'attribs' in element.parent) base ??= linkOf(element.parent);
      const { key, ...fields } = fieldsOf(element, base);
      // Feeds do repeat ids, on different posts. Those go by their content, so that none is lost.
      const isUsable = key && key.length <= MAX_KEY_LENGTH && !keys.has(key);
      rows.push(rowFrom({ key: isUsable ? key : undefined, ...fields }, line));
      keys.add(key);
    } else withheld++;
    // Only one entry's tree is kept at a time.
    element.children = [];
  });
  new Parser(handler, { xmlMode: true }).end(xml);

  const root = DomUtils.findOne(() => true, handler.dom, false);
  if (!root || !FEED_ROOT.test(root.name)) {
    const found = root ? `its root element is ${quote(root.name)}` : 'it holds no XML';
    throw new FileFault(`this is not an RSS or Atom feed or a WordPress export: ${found}.`, 1);
  }
  if (root.children.length > 0 && !xml.includes(`</${root.name}`, counted)) {
    throw new FileFault(`<${root.name}> is not closed: the file is cut short.`, 1 + countLineBreaks(xml));
  }
  if (withheld) warnings.push(`left out ${withheld} item(s) that are not public posts or pages.`);
  return { rows, warnings };
}
