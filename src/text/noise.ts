/**
 * Finds what is not prose: markup, addresses, handles and encoded data. Each pattern is tried only where its trigger
 * stands, which `indexOf` finds many times as fast as a pattern could, and each has a bounded reach, so that
 * no text takes quadratic time. A pattern's first group is the part that lies before its trigger.
 */
import type { Span } from './tokens.js';

function findAt(text: string, trigger: string, pattern: RegExp, spans: Span[]): void {
  for (let at = text.indexOf(trigger); at >= 0; at = text.indexOf(trigger, at + 1)) {
    // Most triggers end a sentence, or stand in a row.
    const next = text.charCodeAt(at + 1);
    if (next <= 0x20 || next === text.charCodeAt(at)) continue;
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (!found) continue;
    spans.push({ start: at - (found[1]?.length ?? 0), end: pattern.lastIndex });
    at = pattern.lastIndex - 1;
  }
}

/** A bare tag must be one of these, so that `List<String>` and `<enter>` remain text. */
const ELEMENTS =
  'a abbr address article aside b big blockquote body br caption center cite code dd del details div dl dt em ' +
  'figcaption figure font footer form h[1-6] head header hr html i img ins kbd label li main mark nav noscript ' +
  'ol p pre q s section small span strike strong sub summary sup svg table tbody td tfoot th thead title tr tt u ul';
const NAME = String.raw`[a-z][\w:-]{0,40}`;
const ATTRIBUTE = String.raw`\s{1,99}${NAME}\s?=\s?(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)`;
const TAG = new RegExp(
  [
    String.raw`<(?:${ELEMENTS.replaceAll(' ', '|')})\s?/?>`,
    String.raw`</${NAME}\s?>`,
    String.raw`<${NAME}(?:\s${NAME}){0,3}${ATTRIBUTE}(?:${ATTRIBUTE}|\s{1,99}${NAME}){0,40}\s*/?>`,
    String.raw`<${NAME}\s?/>|<[!?](?:doctype|xml)[^<>]*>|<!\[CDATA\[`,
  ].join('|'),
  'iy',
);
const MARKDOWN_TARGET = /\]\([^\s()[\]]{1,2000}\)/y;
const FORUM_TAG =
  /\[\/?(?:url|img|quote|code|color|size|font|list|caption)(?:=[^[\]]*| \w+=[^[\]]*)?\](?!\()/iy;

/** Comments, scripts and style sheets, with their content. */
function findHidden(text: string, spans: Span[]): void {
  const opening = /<!--|<(script|style)[\s>]/gi;
  const unclosed = new Set<string>();
  for (let found; (found = opening.exec(text));) {
    const closer = found[1] ? `</${found[1].toLowerCase()}>` : '-->';
    if (unclosed.has(closer)) continue;
    const closing = new RegExp(closer, 'gi');
    closing.lastIndex = opening.lastIndex;
    if (closing.test(text)) spans.push({ start: found.index, end: (opening.lastIndex = closing.lastIndex) });
    else unclosed.add(closer);
  }
}

export function findMarkup(text: string, spans: Span[]): void {
  if (text.includes('</') || text.includes('<!')) findHidden(text, spans);
  findAt(text, '<', TAG, spans);
  findAt(text, ']', MARKDOWN_TARGET, spans);
  findAt(text, '[', FORUM_TAG, spans);
}

/** The ASCII that a URL may hold, less what closes a sentence or a bracket. Chinese often follows with no space. */
const PATH = String.raw`(?:[!#-&*-;=?-Z^_a-z~]*[\w/=#])?`;
const LABEL = String.raw`[\w-]{1,63}`;
const GENERIC = 'com|org|edu|gov|mil';
const URL = new RegExp(String.raw`(?<=([a-z]{2,10}))://${PATH}`, 'iy');
const EMAIL = new RegExp(
  String.raw`(?<=((?:mailto:)?[\w.%+$!-]{1,64}))@${LABEL}(?:\.${LABEL}){0,8}\.[a-z]{2,}`,
  'iy',
);
const HOST = new RegExp(
  // Each kind of host name has a further full stop or a generic ending, which is quick to rule out.
  String.raw`(?=\.(?:${LABEL}[./]|${GENERIC}))(?<=(${LABEL}))(?:${[
    String.raw`(?<=\bwww)(?:\.${LABEL}){2,8}`,
    String.raw`(?:\.${LABEL}){1,8}\.(?:${GENERIC}|net(?=/))(?:\.[a-z]{2})?\b`,
    String.raw`(?:\.${LABEL}){0,8}\.(?:${GENERIC}|ac|co)\.[a-z]{2}\b`,
    String.raw`(?:\.${LABEL}){0,8}\.(?:${GENERIC}|io|dev|info|cn|co|de|ly|me)(?=/)`,
  ].join('|')})(?:/${PATH})?` +
    // A short name such as Amazon.com is a word, and loses only its ending.
    String.raw`|(?<=\w)\.(?:${GENERIC})\b`,
  'iy',
);

export function findAddresses(text: string, spans: Span[]): void {
  findAt(text, ':/', URL, spans);
  findAt(text, '@', EMAIL, spans);
  findAt(text, '.', HOST, spans);
}

/** A mention as Slack and Discord export it: of a user, a group or a channel. */
const CHAT_MENTION =
  /<(?:[@#][!&]?[A-Z\d]{6,24}|!(?:here|channel|everyone|subteam\^\w{1,24}))(?:\|[^<>]{0,80})?>/y;
/** A handle, with the RT before it. One in Chinese must be set off by a space or a colon, as on Weibo. */
const HANDLE =
  /(?<=(\bRT )|^|[^\w@])@(?:[a-z_][\w-]{0,38}(?:\.\w{1,30}){0,3}(?![\w\u4e00-\u9fff-]*[\u4e00-\u9fff][:：])|[\w\u4e00-\u9fff-]{2,20}(?=[\s:：]|$))/iy;
const REDDIT_USER = /(?<=(?:^|[\s(])(\/?u))\/[\w-]{3,20}/y;

export function findHandles(text: string, spans: Span[]): void {
  findAt(text, '@', HANDLE, spans);
  findAt(text, '<', CHAT_MENTION, spans);
  findAt(text, '/', REDDIT_USER, spans);
}

/** The length of a SHA-1 digest. Lines of Base64 and uuencode are longer. */
const ENCODED_LENGTH = 40;
const isVisibleAscii = (unit: number) => unit > 0x20 && unit < 0x7f;

const SIGN = 0;
const CAPITAL = 2;
const SMALL = 3;
const kinds = Uint8Array.from({ length: 128 }, (_, unit) =>
  [/[\W_]/, /\d/, /[A-Z]/, /[a-z]/].findIndex((kind) => kind.test(String.fromCharCode(unit))),
);

/** In names and paths, most letters and digits stand in runs of three small or four capital letters. */
function isEncoded(text: string, start: number, end: number): boolean {
  let written = 0;
  let inWords = 0;
  for (let at = start, run; at < end; at += run) {
    const kind = kinds[text.charCodeAt(at)];
    for (run = 1; at + run < end && kinds[text.charCodeAt(at + run)] === kind;) run++;
    if (kind !== SIGN) written += run;
    if ((kind === SMALL && run >= 3) || (kind === CAPITAL && run >= 4)) inWords += run;
  }
  return 3 * written >= end - start && 2 * inWords < written;
}

/** Long stretches without a space that do not read as words. It looks back from every 40th character. */
export function findEncoded(text: string, spans: Span[]): void {
  for (let start = 0; start + ENCODED_LENGTH <= text.length;) {
    let at = start + ENCODED_LENGTH - 1;
    while (at >= start && isVisibleAscii(text.charCodeAt(at))) at--;
    if (at < start) {
      for (at = start + ENCODED_LENGTH; at < text.length && isVisibleAscii(text.charCodeAt(at));) at++;
      if (isEncoded(text, start, at)) spans.push({ start, end: at });
    }
    start = at + 1;
  }
}
