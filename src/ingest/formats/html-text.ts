import { Parser } from 'htmlparser2';

const HIDDEN = /^(script|style|template|noscript|svg|iframe|object|select|title|rt|rp)$/;
const BLOCK =
  /^(p|div|br|hr|h[1-6]|li|[uod]l|d[dt]|tr|table|caption|pre|blockquote|section|article|aside|header|footer|nav|main|figure|figcaption|address|details|summary|form)$/;

/** The text that a browser would show, with each block on a line of its own. */
export function htmlToText(html: string): string {
  let text = '';
  let hidden = 0;
  let preformatted = 0;
  const onTag = (tag: string, step: number) => {
    // XHTML may give its elements a prefix.
    const name = tag.slice(tag.indexOf(':') + 1);
    if (HIDDEN.test(name)) hidden += step;
    if (name === 'pre') preformatted += step;
    if (BLOCK.test(name)) text += '\n';
    else if (name === 'td' || name === 'th') text += ' ';
  };
  const handlers = {
    onopentagname: (name: string) => onTag(name, 1),
    onclosetag: (name: string) => onTag(name, -1),
    ontext(content: string) {
      if (hidden <= 0) text += preformatted > 0 ? content : content.replaceAll('\n', ' ');
    },
  };
  new Parser(handlers, { recognizeSelfClosing: true }).end(html);
  return text.split('\n').map(oneLine).filter(Boolean).join('\n');
}

export const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** `link` as a whole web address without its fragment, or nothing if it is no such thing. */
export function webAddress(link: string | null | undefined, base?: string): string | undefined {
  if (!link || !URL.canParse(link, base)) return undefined;
  const url = new URL(link, base);
  url.hash = '';
  return /^https?:$/.test(url.protocol) ? url.href : undefined;
}
