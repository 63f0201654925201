/** Undoes what exports, PDF files and keyboards do to words. Each repair first looks for its sign, which is quick. */
import { decodeHTMLStrict } from 'entities/decode';
import type { EditedText } from './edits.js';
import { jieba } from './jieba.js';
import { wordsIn } from './languages/function-words.js';

/** Text that was escaped more than once, as in `&amp;amp;`, is left escaped once. */
export function unescapeAmpersands(edited: EditedText): void {
  if (edited.text.includes('&amp;')) edited.replace(/&(?:amp;){1,9}(?=#?\w{1,32};)/g, () => '&');
}

export function repair(edited: EditedText): void {
  readEscapes(edited);
  if (edited.text.includes('`')) edited.replace(BACKTICK, () => "'");
  const isAscii = Buffer.byteLength(edited.text) === edited.text.length;
  if (!isAscii && ODD_CHARACTER.test(edited.text)) {
    edited.replace(APOSTROPHE, () => "'");
    edited.replace(FOOTNOTE, (mark) => ' '.repeat(mark.length));
    edited.replace(/[\u2e80-\u2fd5]/g, (radical) => RADICALS.get(radical) ?? radical.normalize('NFKC'));
  }
  if (hasHyphenBreak(edited.text))
    edited.replace(HYPHEN_BREAK, (found, at, text) => (isCompound(text, at, at + found.length) ? '-' : ''));
  if (!isAscii && edited.text.includes('\n'))
    edited.replace(CHINESE_BREAK, (found, at, text) =>
      splitsChineseWord(text, at, at + found.length) ? '' : found,
    );
}

/** Reads the control characters of workbooks, such as `_x000D_`, and the escapes of JSON, such as `\n`. */
function readEscapes(edited: EditedText): void {
  if (edited.text.includes('x00'))
    edited.replace(/_x00[01][\dA-F]_/g, (found) => String.fromCharCode(parseInt(found.slice(2, 6), 16)));
  if (edited.text.includes('\\') && !OWN_BACKSLASH.test(edited.text))
    edited.replace(/\\(?:[nrt]|u[\da-fA-F]{4})/g, (found) => JSON.parse(`"${found}"`) as string);
}

/** A backslash that no JSON escape explains, a drive, or TeX. In such a text `\n` starts a name. */
const OWN_BACKSLASH = /\\[^nrtu"'/]|\b[A-Za-z]:\\|\$\\|\\[a-z]{2,20}[{_^]/;

const ODD_CHARACTER = /[´ʼ‘′＇¹²³⁰⁴-⁹\u2e80-\u2fd5]/;
const APOSTROPHE = /[´ʼ‘′＇](?<=\p{sc=Latin}.)(?=\p{sc=Latin})/gu;
/** A backtick also marks code, so it is an apostrophe only in a contraction. */
const BACKTICK = /`(?=(?:[tsdmTSDM]|ll|re|ve)\b)(?<=[A-Za-z]`)/g;
/** Raised digits after a word. Those after a symbol or a unit, as in km², belong to it. */
const FOOTNOTE = /(?<=\p{L}{3})[¹²³⁰⁴-⁹]{1,3}/gu;

/** The characters of the CJK Radicals Supplement that look like a whole character. NFKC does not fold them. */
const RADICALS = new Map(
  wordsIn(`
    ⺁厂 ⺎兀 ⺒巳 ⺓幺 ⺝月 ⺞歹 ⺠民 ⺩王 ⺽臼 ⻁虎 ⻄西 ⻅见 ⻆角 ⻉贝 ⻊足 ⻋车 ⻑長 ⻓长 ⻔门 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻡首
    ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻱龜 ⻲亀 ⻳龟
  `).map(([radical, character]) => [radical, character]),
);

const HYPHEN_BREAK = /[-‐\xAD](?<=\p{L}\p{Ll}.)[ \t]?\r?\n[ \t]{0,40}(?=\p{Ll}{2})/gu;

/** Whether a line ends in a hyphen after a letter. Looking at line ends only is several times as fast as the pattern. */
function hasHyphenBreak(text: string): boolean {
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
    let last = end - 1;
    if (text[last] === '\r') last--;
    if (text[last] === ' ' || text[last] === '\t') last--;
    if ((text[last] === '-' || text[last] === '‐' || text[last] === '\xAD') && text[last - 1] >= 'a')
      return true;
  }
  return false;
}

/** Model-labelled: words that a hyphen joins to another more often than it breaks them off a longer one. */
const COMPOUND_START = /\b(?:well|self|non|anti|semi|cross|half|ill|so|two|three|four|five|third)$/i;
const COMPOUND_END =
  /^(?:based|term|known|related|scale|level|like|free|specific|oriented|driven|dependent|dimensional|year|quality|and|or|und|oder)\b/;

/** Whether the hyphen at a line's end would stand there in the middle of a line too. */
function isCompound(text: string, start: number, end: number): boolean {
  if (text[start] === '\xAD') return false;
  const before = text.slice(Math.max(0, start - 12), start);
  const after = text.slice(end, end + 16);
  // The last two tests find the links of a chain such as state-of-the-art.
  return (
    COMPOUND_START.test(before) ||
    COMPOUND_END.test(after) ||
    /-[a-z]{2,3}$/.test(before) ||
    /^(?:of|to|the|by|in|on)-/.test(after)
  );
}

const CHINESE_BREAK = /(?:\r\n|\n)(?<=[\u4e00-\u9fff]\r?\n)(?=[\u4e00-\u9fff])/g;

/** Lines of a list or under a heading end with no punctuation too, so only a word of the dictionary joins two lines. */
function splitsChineseWord(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 6), start).toWellFormed();
  const after = text.slice(end, end + 6).toWellFormed();
  const pieces = (part: string) => jieba().cut(part, false).length;
  return pieces(before + after) < pieces(before) + pieces(after);
}

const REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;

/** Replaces references such as `&eacute;` by their characters. */
export function decodeReferences(edited: EditedText): void {
  if (edited.text.includes('&')) edited.replace(REFERENCE, (reference) => decodeHTMLStrict(reference));
}
