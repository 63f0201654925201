import type { Span } from '../text/tokens.js';
import { RoughWords } from './rough-words.js';

/** A paragraph or two: long enough to show a subject, and short enough to have only one. */
export const PASSAGE_WORDS = 150;

/**
 * Cuts a text into passages of about `size` words, where possible between sentences, and else between lines. They
 * hold all of it but the white space between them. A text of under one and a half times that size is one passage.
 */
export function cutPassages(text: string, size = PASSAGE_WORDS): Span[] {
  const words = new RoughWords().read(text);
  const passages: Span[] = [];
  let start = 0;
  for (let first = 0; words.length - first >= 1.5 * size;) {
    const left = words.length - first;
    const share = left / Math.round(left / size);
    first = bestCut(words, first + Math.round(share), Math.floor(share / 3));
    const next = withOpeningMarks(text, words.starts[first]);
    passages.push({ start, end: start + text.slice(start, next).trimEnd().length });
    start = next;
  }
  return [...passages, { start, end: text.length }];
}

/** The word within `reach` of `target` that follows the widest gap, and of those the nearest. */
function bestCut({ gaps }: RoughWords, target: number, reach: number): number {
  let best = target;
  for (let distance = 1; distance <= reach; distance++) {
    for (const word of [target - distance, target + distance])
      if (gaps[word - 1] > gaps[best - 1]) best = word;
  }
  return best;
}

/** Steps back from the start of a word over the quotation marks and brackets that open before it. */
function withOpeningMarks(text: string, start: number): number {
  while (/[\p{Ps}\p{Pi}¿¡]/u.test(text[start - 1]) || /\s["']/.test(text.slice(start - 2, start))) start--;
  return start;
}
