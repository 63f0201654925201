/** Enough of a text to tell its language by. */
const EXCERPT_CHARACTERS = 400;

const isCode = (line: string) => /[;{}]/.test(line.slice(-2)) && /[={}]|\w\(/.test(line);

/** The middle of a text, which is clear of its headers and its signature, without tags, addresses and code. */
export function excerptOf(text: string): string {
  const start = Math.max(0, (text.length - EXCERPT_CHARACTERS) >> 1);
  return text
    .slice(start, start + EXCERPT_CHARACTERS)
    .replace(/<[^<>]*>|https?:\S+|@[\w.]+/g, ' ')
    .split('\n')
    .filter((line) => !isCode(line))
    .join('\n');
}

/** The words of a text in lower case, cut more roughly and at less cost than a pipeline cuts them. */
export const roughWords = (text: string): string[] =>
  text.toLowerCase().match(/(?<![\p{L}\p{M}\d])[\p{L}\p{M}]{2,40}(?![\p{L}\p{M}\d])/gu) ?? [];

export const countMatches = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

export const countHan = (text: string) => countMatches(text, /\p{sc=Han}/gu);

/** Japanese has at least one kana to five kanji. Chinese borrows a の now and then. */
export function hasJapaneseKana(text: string): boolean {
  return /[ぁ-ゖァ-ヺｦ-ﾝ]/.test(text) && 5 * countMatches(text, /[ぁ-ゖァ-ヺｦ-ﾝ]/g) >= countHan(text);
}
