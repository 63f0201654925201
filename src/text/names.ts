/** Names that plain words would lose: acronyms that spell a stop word, and names with signs, digits or two scripts. */
import { jieba } from './jieba.js';
import { wordsIn } from './languages/function-words.js';
import { builtInStopWords } from './stop-words.js';
import type { Span } from './tokens.js';

const END = String.raw`(?![[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hangul}\p{scx=Hiragana}\p{scx=Katakana}]])`;
const POSSESSIVE = String.raw`(?:['’]s${END})?`;
const HYPHEN = String.raw`[\-‐‑]`;
/** Words that stand before a number without making a name, as in mid-1990s. */
const BEFORE_NUMBERS = '[Mm]id|[Pp]re|[Pp]ost|[Tt]op|[Uu]nder|[Oo]ver|early|late|to|of|in|by|for|and|or|the';

/** U.S., AT&T, and the v that v1.75.0 must lose to be a number. */
export const SIGNED_NAMES = [
  String.raw`[A-Za-z](?:\.[A-Za-z]${END}){1,7}\.?${POSSESSIVE}`,
  String.raw`(?:[A-Z]{1,4}&[A-Z]{1,4}|[A-Za-z]{1,2}&[A-Za-z]{1,2})${END}(?![=;])${POSSESSIVE}`,
  String.raw`[Vv](?=\d{1,9}\.\d)`,
];

/** GPT-4o and CVE-2024-24576, and X-ray. */
export const HYPHENATED_NAMES = [
  String.raw`(?<!\d-)(?!(?:${BEFORE_NUMBERS})-)[A-Za-z]{1,20}(?:${HYPHEN}\d{1,9}(?:\.\d{1,3}){0,3}[A-Za-z]?${END}){1,3}${POSSESSIVE}`,
  String.raw`(?<!${HYPHEN})[B-HJ-Zb-hj-z]${HYPHEN}[A-Za-z]{3,20}${END}`,
];

/** GPT-4 and GPT4 are one term, as are e-mail and email. */
export const withoutHyphen = (word: string) =>
  word.replace(/(?<=^[a-z]+)[-‐](?=\d)|(?<=^[a-z])[-‐](?=[a-z]+$)/, '');

export const isInitialism = (word: string) => /^[a-z](?:\.[a-z])+\.?(?:['’]s)?$/i.test(word);

/** Model-labelled: function words of some language that in capitals are most often an acronym. */
const USUAL_ACRONYMS = new Set(wordsIn('WHO IT US UN UNO EU UE AI MIT ESA OS ER AG SA'));
/** Model-labelled: those that are none even after an article or with full stops. */
const NO_ACRONYMS = new Set(wordsIn('LOT FEW ONE TWO OWN AM EG IE'));

/** Whether letters with full stops between them, which spell a stop word, are a name: U.S. is, and i.e. is not. */
export function isDottedAcronym(written: string): boolean {
  const letters = written.replace(/['’]s$|\./g, '');
  return USUAL_ACRONYMS.has(letters.toUpperCase()) || (/^[A-Z]+$/.test(letters) && !NO_ACRONYMS.has(letters));
}

/** The letters of a token that has the form of a short acronym. */
export const capitalsOf = (written: string) => /^[A-Z]{2,3}(?=(?:['’]s)?$)/.exec(written)?.[0];

/** How far around a word a shout is looked for. */
const CONTEXT = 30;

/**
 * Whether a stop word in capitals is an acronym. It must be a usual one or follow an article, which a function
 * word cannot, and must not be part of a shout.
 */
export function isAcronym(
  text: string,
  { start, end }: Span,
  isStopWord: (word: string) => boolean,
): boolean {
  const letters = capitalsOf(text.slice(start, end))!;
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  if (/\b(?:[Tt]he|an?) $/.test(before)) return !NO_ACRONYMS.has(letters);
  if (!USUAL_ACRONYMS.has(letters)) return false;
  const after = text.slice(end, end + CONTEXT);
  // A code such as COVID-19 is written in capitals anywhere, and so is no sign of a shout.
  const neighbours = [/(?:\b[A-Z']+ )*$/.exec(before)![0], /^(?: [A-Z']+\b(?!-\d))*/.exec(after)![0]]
    .join(' ')
    .split(' ')
    .filter(Boolean);
  const isWord = (word: string) =>
    word.length > 3 || (!USUAL_ACRONYMS.has(word) && isStopWord(word.toLowerCase()));
  return !neighbours.some(isWord) && neighbours.length < (after.startsWith('!') ? 1 : 3);
}

/** Model-labelled: Chinese words with Latin letters that the rule below would miss or cut wrongly. */
const MIXED_WORDS = wordsIn(`
  卡拉OK 维生素[A-EK]\\d{0,2} 维[CE] 阿Q 哆啦A梦 AA制 [ABH]股 [A-F]轮 T恤 U盘 B超 B站 X光 X射线 C语言 C位 K线 K歌 P图 Q版 Q弹 O型 PH值
  POS机 ATM机 SIM卡 IC卡 SD卡 T台 大V
`);
/** One of those, or a lone letter before Chinese characters, which the group holds. */
const MIXED = new RegExp(
  String.raw`(?<![a-z\d])(?:(?:${MIXED_WORDS.filter((word) => /^[A-Z[]/.test(word)).join('|')})|[a-z](?=([\u4e00-\u9fff]{1,4})))` +
    String.raw`|(?:${MIXED_WORDS.filter((word) => !/^[A-Z[]/.test(word)).join('|')})(?![a-z])`,
  'gi',
);

/** Adds the spans of words such as T恤. A lone letter also joins a noun of one character, as in A轮 and x轴. */
export function findMixedWords(text: string, spans: Span[]): void {
  if (!/[\u4e00-\u9fff]/.test(text)) return;
  for (const { 0: found, 1: following, index: start } of text.matchAll(MIXED)) {
    if (!following) {
      spans.push({ start, end: start + found.length });
      continue;
    }
    const [{ word, tag }] = jieba().tag(following, false);
    if (word.length === 1 && /^[nqmk]/.test(tag) && !builtInStopWords.has(word))
      spans.push({ start, end: start + 2 });
  }
}
