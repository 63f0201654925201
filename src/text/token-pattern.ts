/** The patterns that define a token. The scanner's kernel only finds the common, plain ones faster. */
import type { Analysis } from './analysis.js';
import { readsLanguages } from './languages/language-set.js';
import { HYPHENATED_NAMES, SIGNED_NAMES } from './names.js';

/** Bounds the pattern's backtracking stack, and what a segmenter is handed at once. */
const RUN = '{1,4096}';
const HAN = String.raw`\p{sc=Han}`;
const KANA = String.raw`[[\p{scx=Hiragana}\p{scx=Katakana}]&&[\p{L}\p{Mn}]]`;
/** The other scripts that are written with no spaces between words. */
export const UNSPACED = String.raw`[${KANA}[[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{M}]]]`;
const PROGRAMMING_LANGUAGE = String.raw`[A-Za-zＣｃ]{1,2}[+＋]{2}|[CFJcfjＣｃ][#＃]`;

/** Compiling a pattern takes milliseconds, and an analyzer is made for each request. */
const compiled = new Map<string, RegExp>();

/**
 * A sticky pattern for one token. Its first group holds a run of Chinese, and its second a run of another script
 * with no spaces. In `japanese` text, Chinese characters belong to the second.
 */
export function tokenPattern(options: Analysis, japanese: boolean): RegExp {
  if (options.tokenizer === 'WHITESPACE') return /\S+/y;
  const unspaced = readsLanguages(options) ? `[${UNSPACED}${japanese ? HAN : ''}]` : '[]';
  const letter = String.raw`[[\p{L}\p{N}]--${HAN}--${unspaced}]`;
  // After its first letter, a word may hold accents, soft hyphens and zero-width joiners.
  const word = String.raw`(?=${letter})[${letter}[\p{M}--\p{VS}]\xAD\u200C\u200D]${RUN}`;
  const source = [
    `(${japanese ? '[]' : HAN}${RUN})`,
    `(${unspaced}${RUN})`,
    PROGRAMMING_LANGUAGE,
    ...(options.keepNames ? SIGNED_NAMES : []),
    ...(options.keepNames && !options.splitCodes ? HYPHENATED_NAMES : []),
    String.raw`\p{Nd}{1,99}(?:[.．]\p{Nd}{1,99}|,\d{3}(?!\d)){1,9}(?:${word})?`,
    `${word}(?:['’]${word}){0,8}`,
  ].join('|');
  if (!compiled.has(source)) compiled.set(source, new RegExp(source, 'vy'));
  return compiled.get(source)!;
}
