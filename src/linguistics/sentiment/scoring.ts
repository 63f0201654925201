import { z } from 'zod';
import { choice } from '../../options.js';
import { excerptOf, isNoun, type Excerpt, type Range, type Sentence, type Word } from '../words.js';
import type { Cue, Lexicon } from './lexicon.js';

export const sentimentLevel = choice('SentimentLevel', 'The four levels of sentiment.', {
  MALIGNANT: 'A score of −10 or less, with at least three times as much blame as praise.',
  NEGATIVE: 'Any other score of −0.5 or less.',
  NEUTRAL: 'A score between −0.5 and 0.5.',
  POSITIVE: 'A score of 0.5 or more.',
});
export type SentimentLevel = z.output<typeof sentimentLevel>;

/** A sentiment word where it stands. */
export interface Opinion extends Excerpt {
  /** Its score in the lexicon. */
  readonly baseScore: number;
  /** Its score after degree adverbs, negations and the weight of its clause. */
  readonly score: number;
  readonly negated: boolean;
  /** What it is said of. */
  readonly target: Excerpt | null;
}

export interface Verdict {
  readonly score: number;
  /** The balance of praise and blame, between −1 and 1, which does not grow with the length of the text. */
  readonly polarity: number;
  readonly level: SentimentLevel;
}

/** Sums scores. One middling word's worth of doubt keeps the polarity of a text with few of them away from ±1. */
export function verdictOf(opinions: Iterable<{ score: number }>): Verdict {
  let [praise, blame] = [0, 0];
  for (const { score } of opinions) {
    if (score > 0) praise += score;
    else blame -= score;
  }
  const score = Math.round((praise - blame) * 1e6) / 1e6;
  const negative = score <= -10 && blame >= 3 * praise ? 'MALIGNANT' : 'NEGATIVE';
  const level = score >= 0.5 ? 'POSITIVE' : score > -0.5 ? 'NEUTRAL' : negative;
  return { score, polarity: score / (praise + blame + 2), level };
}

/** The number of each word's clause. Marks part clauses, and so do words such as "but". */
function clausesOf(words: readonly Word[], cues: readonly Cue[]): number[] {
  const turns = new Set(cues.filter(({ kind }) => kind === 'TURN').map(({ from }) => from));
  let clause = 0;
  return words.map(({ normal }, i) => (turns.has(i) || /^([,;:、—]|--)$/.test(normal) ? ++clause : clause));
}

/**
 * What the word at `cue` is said of: the thing it stands before ("great food", "love this phone"), or else the
 * nearest thing before it ("the food was great"), or else the nearest one after it.
 */
function targetOf(words: readonly Word[], cue: Range, things: readonly Range[]): Range | undefined {
  const holder = things.find(({ from, to }) => from <= cue.from && cue.to < to);
  if (holder) return { from: cue.to, to: holder.to };
  const before = things.findLast(({ to }) => to <= cue.from);
  const after = things.find(({ from }) => from >= cue.to);
  const leadsTo = (word: Word) => /^(DET|ADJ|PRON)$/.test(word.partOfSpeech) || /^(的|of)$/.test(word.normal);
  const governs = after && after.from - cue.to <= 2 && words.slice(cue.to, after.from).every(leadsTo);
  return governs ? after : (before ?? (isNoun(words[cue.from]) ? undefined : after));
}

/**
 * The sentiment words of a sentence after the three passes. Degree adverbs and negations act within their clause.
 * `things` are the names and noun phrases, in order, that an opinion can be about.
 */
export function findOpinions(sentence: Sentence, lexicon: Lexicon, things: readonly Range[] = []): Opinion[] {
  const { words } = sentence;
  const cues = lexicon.cues(words);
  const polar = cues
    .map((cue, order) => ({ cue, order, score: cue.value, negated: false }))
    .filter(({ cue }) => cue.kind === 'POLAR' && cue.value !== 0);
  if (polar.length === 0) return [];
  const clauses = clausesOf(words, cues);

  cues.forEach(({ kind, value, from, to }, order) => {
    if (kind === 'POLAR' || kind === 'INERT') return;
    const near = polar.filter(({ cue }) => clauses[cue.from] === clauses[from]);
    const next = near.find((word) => word.order > order);
    const last = near.findLast((word) => word.order < order);
    if (kind === 'DEGREE') {
      const nearest = next && (!last || next.cue.from - to <= from - last.cue.to) ? next : last;
      if (nearest) nearest.score *= value;
    } else if (kind === 'NEGATION') {
      if (next) [next.score, next.negated] = [-next.score, !next.negated];
    } else {
      // A concession ends with its clause. What follows "but" counts more up to the next turn.
      const end = cues.findIndex((cue, i) => i > order && cue.kind === 'TURN');
      for (const word of value < 1 ? near : polar)
        if (word.order > order && (end < 0 || word.order < end)) word.score *= value;
    }
  });

  return polar.map(({ cue, score, negated }) => {
    let { text, start, end } = excerptOf(sentence, cue);
    if (cue.part) {
      start += cue.part.offset;
      end = start + cue.part.text.length;
      text = text.substr(cue.part.offset, end - start);
    }
    const target = targetOf(words, cue, things);
    return {
      text,
      start,
      end,
      baseScore: cue.value,
      score,
      negated,
      target: target ? excerptOf(sentence, target) : null,
    };
  });
}
