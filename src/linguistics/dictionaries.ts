/** Look-ups in a user's lists of names and senses. */
import { groupBy } from '../maps.js';
import type { Rules } from './rules.js';
import { excerptOf, type Excerpt, type Mention, type Sentence, type Word } from './words.js';

export interface WordSense extends Excerpt {
  readonly sense: string;
  /** A classifier's probability, or the sense's share of the dictionary features that were met. */
  readonly confidence: number;
}

const MAX_NAME_WORDS = 12;

/** Finds the longest of `names` that start and end with a word. */
export function nameFinder(names: Rules['names']): (sentence: Sentence) => Mention[] {
  const types = new Map(names.map(({ text, type }) => [text, type]));
  const initials = new Set(names.map(({ text }) => text[0]));
  return (sentence) => {
    const { words } = sentence;
    const mentions: Mention[] = [];
    for (let from = 0; from < words.length && types.size > 0; from++) {
      if (!initials.has(words[from].text[0])) continue;
      for (let to = Math.min(words.length, from + MAX_NAME_WORDS); to > from; to--) {
        const type = types.get(excerptOf(sentence, { from, to }).text);
        if (!type) continue;
        mentions.push({ from, to, type });
        from = to - 1;
        break;
      }
    }
    return mentions;
  };
}

/** Gives each listed word the sense with most of its features in the sentence, or none if that is a tie. */
export function senseFinder(senses: Rules['senses']): (sentence: Sentence) => WordSense[] {
  const entries = groupBy(senses, ({ word }) => word.toLowerCase());
  const among = (features: string[], words: readonly (Word | undefined)[]) =>
    features.filter((feature) =>
      words.some((word) => [word?.normal, word?.lemma].includes(feature.toLowerCase())),
    ).length;

  if (entries.size === 0) return () => [];
  return ({ words }) =>
    words.flatMap(({ text, start, end, lemma, normal, partOfSpeech }, i) => {
      const listed = entries.get(lemma) ?? entries.get(normal);
      if (!listed) return [];
      const points = listed.map(
        (entry) =>
          Number(entry.partOfSpeech === partOfSpeech) +
          among(entry.before, [words[i - 1]]) +
          among(entry.after, [words[i + 1]]) +
          among(entry.nearby, words.toSpliced(i, 1)),
      );
      const most = Math.max(...points);
      if (most === 0 || points.indexOf(most) !== points.lastIndexOf(most)) return [];
      const confidence = most / points.reduce((a, b) => a + b);
      return { text, start, end, sense: listed[points.indexOf(most)].sense, confidence };
    });
}
