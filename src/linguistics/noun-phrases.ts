import { builtInStopWords } from '../text/stop-words.js';
import { isChinese, isHyphen, isNoun, wordSet, type Range, type Word } from './words.js';

/** A longer run of nouns is a list or a heading. */
const MAX_WORDS = 8;

/** Model-labelled: adjectives that count, order or point, and are no part of what a phrase names. */
const determinerLike = wordSet(`
  various different certain same such other previous following current recent possible important particular good better
  best first second last next main major numerous specific given present proposed new novel 主要 不同 重要 一定 相关 新
`);

export const prepositionLike = wordSet(
  'using including involving containing having following according regarding concerning',
);

function isContent(word: Word): boolean {
  return /\p{L}/u.test(word.text) && !builtInStopWords.has(word.normal);
}

/** Chinese measure words, dates and stray morphemes are nouns to the tagger, but they make no phrases. */
const isNominal = (word: Word) =>
  isNoun(word) &&
  isContent(word) &&
  !(isChinese(word) && (word.text.length < 2 || /^[qt]$/.test(word.chineseTag!)));

function isModifier(words: readonly Word[], index: number, opens: boolean): boolean {
  const word = words[index];
  if (word.partOfSpeech !== 'ADJ' && word.partOfSpeech !== 'VERB') return false;
  if (!isContent(word) || (opens && determinerLike.has(word.normal))) return false;
  if (word.partOfSpeech === 'ADJ') return !isChinese(word) || word.chineseTag === 'b';
  // A participle that no subject or auxiliary stands before: "a distributed system", "of structured data".
  const before = words[index - 1]?.partOfSpeech ?? 'PUNCT';
  if (word.normal.endsWith('ing')) return before === 'DET' || (!opens && !prepositionLike.has(word.normal));
  return word.normal.endsWith('ed') && /^(DET|ADJ|ADP|VERB)$/.test(before);
}

/** A verb in -ing that ends a phrase and takes no object: "decision making in hospitals". */
export const isGerund = (words: readonly Word[], index: number) =>
  words[index].normal.endsWith('ing') &&
  isContent(words[index]) &&
  !prepositionLike.has(words[index].normal) &&
  /^(PUNCT|ADP|AUX|CCONJ|VERB)$/.test(words[index + 1]?.partOfSpeech ?? 'PUNCT');

/** The longest runs of adjectives and nouns that end in a noun. Hyphenated compounds count as one word. */
export function findNounPhrases(words: readonly Word[]): Range[] {
  const phrases: Range[] = [];
  for (let from = 0; from < words.length;) {
    let next = from;
    let to = from;
    while (next < words.length && next - from < MAX_WORDS && (next === from || !words[next].opensLine)) {
      let last = next;
      while (isHyphen(words, last + 1) && /[\p{L}\p{N}]/u.test(words[last].text + words[last + 2].text))
        last += 2;
      if (isNominal(words[last]) || (last > from && isGerund(words, last))) to = last + 1;
      else if (last === next && !isModifier(words, next, next === from)) break;
      next = last + 1;
    }
    if (to > from) phrases.push({ from, to });
    from = Math.max(to, from + 1);
  }
  return phrases;
}
