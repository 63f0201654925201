import type { z } from 'zod';
import { choice } from '../options.js';
import { phraseOf } from '../text/rewriter.js';
import { builtInStopWords } from '../text/stop-words.js';
import { isGerund, prepositionLike } from './noun-phrases.js';
import { readSentences } from './sentences.js';
import { isChinese, isNoun, type Word } from './words.js';

export const termMeasure = choice(
  'TerminologyMeasure',
  'How the bond between the words of a term is measured.',
  {
    MUTUAL_INFORMATION: 'Pointwise mutual information, weighted by the count so that rare pairs do not lead.',
    CHI_SQUARE: "Pearson's χ² on the 2 × 2 table of the two parts.",
  },
);

export interface TechnicalTerm {
  readonly term: string;
  readonly count: number;
  /** In bits. Like χ², it is taken at the cut where the term holds together least. */
  readonly mutualInformation: number;
  readonly chiSquare: number;
}

const MAX_WORDS = 4;
/** At this many distinct sequences those seen once are forgotten, which bounds the memory. */
const MAX_SEQUENCES = 3_000_000;
/** χ² with one degree of freedom at p = 0.01. */
const SIGNIFICANT = 6.63;

/** A term must read as a noun phrase in this share of its uses. The tagger errs on the rest, or it is no term. */
const MIN_NOMINAL_SHARE = 0.2;

/**
 * Whether a word can be part of a term. The tagger often takes a word of "machine learning" or "flow control" for a
 * verb, so a run is counted whatever the tags of the words in it that could be nouns.
 */
function isContent(word: Word): boolean {
  const { normal, lemma, partOfSpeech } = word;
  if (!/\p{L}/u.test(normal) || builtInStopWords.has(normal)) return false;
  if (partOfSpeech !== 'VERB') return isNoun(word) || partOfSpeech === 'ADJ';
  return normal.endsWith('ing') ? !prepositionLike.has(normal) : normal === lemma;
}

/** Whether some content words read as a noun phrase where they stand. Chinese terms may hold any verb. */
function isNominal(words: readonly Word[], from: number, last: number): boolean {
  if (isChinese(words[last])) return isNoun(words[last]) || words[last].normal.length > 1;
  const hasVerb = words
    .slice(from, last)
    .some(({ partOfSpeech, normal }, i) => partOfSpeech === 'VERB' && (i === 0 || !normal.endsWith('ing')));
  return !hasVerb && (isNoun(words[last]) || isGerund(words, last));
}

/** Finds the runs of content words that occur together in a corpus more often than chance allows. */
export class Terminology {
  private readonly sequences = new Map<string, { count: number; nominal: number }>();
  private total = 0;

  constructor(private readonly measure: z.output<typeof termMeasure> = 'MUTUAL_INFORMATION') {}

  add(text: string): void {
    for (const { words } of readSentences(text)) {
      const content = words.map(isContent);
      this.total += words.length;
      for (let from = 0; from < words.length; from++) {
        for (
          let i = from, key = '';
          i < from + MAX_WORDS && content[i] && (i === from || !words[i].opensLine);
          i++
        ) {
          key = key ? `${key} ${words[i].normal}` : words[i].normal;
          let entry = this.sequences.get(key);
          if (!entry) this.sequences.set(key, (entry = { count: 0, nominal: 0 }));
          entry.count++;
          entry.nominal += Number(isNominal(words, from, i));
        }
      }
    }
    if (this.sequences.size < MAX_SEQUENCES) return;
    for (let floor = 1; this.sequences.size > MAX_SEQUENCES / 2; floor++)
      for (const [key, { count }] of this.sequences) if (count <= floor) this.sequences.delete(key);
  }

  /** The significant terms, best first. One that nearly always stands inside the same longer term is left out. */
  rank(minCount = 3): TechnicalTerm[] {
    const terms = new Map<string, TechnicalTerm>();
    const fragments = new Set<string>();
    for (const [key, { count, nominal }] of this.sequences) {
      if (count < minCount || nominal < MIN_NOMINAL_SHARE * count || !key.includes(' ')) continue;
      const words = key.split(' ');
      const cuts = words
        .slice(1)
        .map((_, i) => [words.slice(0, i + 1).join(' '), words.slice(i + 1).join(' ')]);
      const bonds = cuts.map(([left, right]) =>
        this.bond(count, this.countOf(left, count), this.countOf(right, count)),
      );
      const mutualInformation = Math.min(...bonds.map(([bits]) => bits));
      const chiSquare = Math.min(...bonds.map(([, statistic]) => statistic));
      if (mutualInformation <= 0 || chiSquare < SIGNIFICANT) continue;
      terms.set(key, { term: phraseOf(words), count, mutualInformation, chiSquare });
      for (const part of cuts.flat()) if (count >= 0.9 * this.countOf(part, count)) fragments.add(part);
    }
    for (const fragment of fragments) terms.delete(fragment);
    const score = (term: TechnicalTerm) =>
      this.measure === 'CHI_SQUARE' ? term.chiSquare : term.count * term.mutualInformation;
    return [...terms.values()].sort((a, b) => score(b) - score(a) || b.count - a.count);
  }

  private countOf(key: string, atLeast: number): number {
    return Math.max(atLeast, this.sequences.get(key)?.count ?? 0);
  }

  private bond(both: number, left: number, right: number): [number, number] {
    const { total } = this;
    const spread = left * right * (total - left) * (total - right);
    return [
      Math.log2((both * total) / (left * right)),
      spread && (total * (both * total - left * right) ** 2) / spread,
    ];
  }
}
