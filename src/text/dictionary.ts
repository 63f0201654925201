import type { Analysis } from './analysis.js';
import { jieba } from './jieba.js';
import { readsLanguages } from './languages/language-set.js';
import { UNSPACED } from './token-pattern.js';
import type { Span } from './tokens.js';
import { WordTrie } from './word-trie.js';

export const isChinese = (word: string) => /^\p{sc=Han}+$/u.test(word);

/** How far around a Chinese word its rivals are looked for. */
const CONTEXT = 4;

/**
 * Whether taking `start` to `end` as a word cuts its surroundings into no more pieces than jieba's dictionary
 * does: 大疆 is not taken from 扩大疆域. A word that jieba knows is left to jieba.
 */
function suitsJieba(text: string, start: number, end: number): boolean {
  const pieces = (from: number, to: number) => jieba().cut(text.slice(from, to), false).length;
  const before = Math.max(0, start - CONTEXT);
  const after = end + CONTEXT;
  return pieces(start, end) > 1 && pieces(before, start) + 1 + pieces(end, after) <= pieces(before, after);
}

const SPACED = String.raw`[[\p{L}\p{N}]--\p{sc=Han}--${UNSPACED}]`;

/** Places that lie within a token. */
const insideToken = {
  WORDS: new RegExp(String.raw`(?<=[[\p{L}\p{N}]--\p{sc=Han}])[[\p{L}\p{N}\p{M}]--\p{sc=Han}]`, 'vy'),
  SPACED_WORDS: new RegExp(String.raw`(?<=${SPACED})[${SPACED}[\p{M}--${UNSPACED}]]`, 'vy'),
  WHITESPACE: /(?<=\S)\S/y,
};

/**
 * Returns a function that adds the spans where `words` stand in a text, leftmost and longest first. With
 * `asksJieba`, a Chinese word must also suit jieba's cut of its surroundings.
 */
export function wordFinder(words: readonly string[], options: Analysis, asksJieba: boolean) {
  const { tokenizer, normalize } = options;
  // Every character must keep its place, and İ alone grows in lower case.
  const fold = (text: string) =>
    (normalize ? text.replaceAll('İ', 'i').toLowerCase() : text).replace(/\s/g, ' ');
  const trie = new WordTrie(words.map(fold));
  const inside = insideToken[tokenizer === 'WORDS' && readsLanguages(options) ? 'SPACED_WORDS' : tokenizer];

  return (written: string, spans: Span[]): void => {
    const text = fold(written);
    const isEdge = (at: number) => ((inside.lastIndex = at), !inside.test(text));
    let start = 0;
    const accept = (length: number) =>
      isEdge(start) &&
      isEdge(start + length) &&
      (!asksJieba ||
        !isChinese(text.slice(start, start + length)) ||
        suitsJieba(text, start, start + length));
    while (start < text.length) {
      const length = trie.longest(text, start, accept);
      if (length > 0) spans.push({ start, end: start + length });
      start += length || 1;
    }
  };
}
