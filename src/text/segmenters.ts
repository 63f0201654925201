import type { Analysis } from './analysis.js';
import { jieba, jiebaWords } from './jieba.js';
import { WordTrie } from './word-trie.js';

/** Cuts a run of characters with no spaces, and reports each word with its place in the run. */
export type Segmenter = (run: string, report: (word: string, start: number) => void) => void;

type Cut = (run: string) => string[];

const inSequence =
  (cut: Cut): Segmenter =>
  (run, report) => {
    let start = 0;
    for (const word of cut(run)) {
      report(word, start);
      start += word.length;
    }
  };

const bigrams: Segmenter = (run, report) => {
  const characters = [...run];
  if (characters.length === 1) return report(run, 0);
  for (let i = 1, start = 0; i < characters.length; start += characters[i++ - 1].length)
    report(characters[i - 1] + characters[i], start);
};

let icu: Intl.Segmenter | undefined;

/** Cuts Japanese, Thai, Lao, Khmer and Burmese by the dictionaries of the ICU library in Node. */
export const cutUnspaced: Segmenter = (run, report) => {
  icu ??= new Intl.Segmenter('en', { granularity: 'word' });
  for (const { segment, index } of icu.segment(run)) report(segment, index);
};

/** jieba's word list in each direction, built on first use. */
const builtIn: Partial<Record<1 | -1, WordTrie>> = {};

/** Takes the longest listed word again and again, from the start of a run (`step` 1) or from its end (−1). */
function maximumMatching(extraWords: readonly string[], step: 1 | -1): Cut {
  const extra = new WordTrie(extraWords, step);
  return (run) => {
    const listed = (builtIn[step] ??= new WordTrie(jiebaWords(), step));
    const words: string[] = [];
    for (let at = step > 0 ? 0 : run.length - 1; at >= 0 && at < run.length;) {
      const character = run[at].isWellFormed() ? 1 : 2;
      const length = Math.max(character, listed.longest(run, at), extra.longest(run, at));
      words.push(step > 0 ? run.slice(at, at + length) : run.slice(at + 1 - length, at + 1));
      at += step * length;
    }
    return step > 0 ? words : words.reverse();
  };
}

/** Prefers the cut with fewer words, then with fewer single characters, then the reverse one. */
function twoWayMatching(extraWords: readonly string[]): Cut {
  const forward = maximumMatching(extraWords, 1);
  const reverse = maximumMatching(extraWords, -1);
  const singles = (words: string[]) => words.filter((word) => word.length === 1).length;
  return (run) => {
    const ahead = forward(run);
    const back = reverse(run);
    return (ahead.length - back.length || singles(ahead) - singles(back)) < 0 ? ahead : back;
  };
}

/** `extraWords` join the word list of maximum matching. */
export function segmenterFor(name: Analysis['segmenter'], extraWords: readonly string[]): Segmenter {
  if (name === 'BIGRAMS') return bigrams;
  if (name === 'JIEBA') return inSequence((run) => jieba().cut(run, true));
  if (name === 'TWO_WAY_MATCHING') return inSequence(twoWayMatching(extraWords));
  return inSequence(maximumMatching(extraWords, name === 'FORWARD_MATCHING' ? 1 : -1));
}
