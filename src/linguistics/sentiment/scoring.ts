import { z } from 'zod';
import { choice } from '../../options.js';
import { excerptOf, type Excerpt, type ParsedSentence, type Sentence, type Word } from '../words.js';
import { holderOf } from './holders.js';
import type { Cue, Lexicon } from './lexicon.js';
import { sceneOf } from './scene.js';
import { targetOf } from './targets.js';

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
  /** Whose opinion it is, where the sentence tells. */
  readonly holder: Excerpt | null;
}

export interface Rating {
  readonly score: number;
  /** The balance of praise and blame, between −1 and 1, which does not grow with the length of the text. */
  readonly polarity: number;
  readonly level: SentimentLevel;
}

/** Sums the scores of sentiment words. */
export class Balance {
  private praise = 0;
  private blame = 0;

  add(opinions: readonly { readonly score: number }[]): this {
    for (const { score } of opinions) {
      if (score > 0) this.praise += score;
      else this.blame -= score;
    }
    return this;
  }

  /** One middling word's worth of doubt keeps the polarity of a text with few of them away from ±1. */
  rating(): Rating {
    const { praise, blame } = this;
    const score = Math.round((praise - blame) * 1e6) / 1e6;
    const negative = score <= -10 && blame >= 3 * praise ? 'MALIGNANT' : 'NEGATIVE';
    const level = score >= 0.5 ? 'POSITIVE' : score > -0.5 ? 'NEUTRAL' : negative;
    return { score, polarity: score / (praise + blame + 2), level };
  }
}

/** The number of each word's clause. Marks part clauses, and so do words such as "but". */
function clausesOf(words: readonly Word[], cues: readonly Cue[]): number[] {
  const turns = new Set(cues.filter(({ kind }) => kind === 'TURN').map(({ from }) => from));
  let clause = 0;
  return words.map(({ normal }, i) => (turns.has(i) || /^([,;:、—]|--)$/.test(normal) ? ++clause : clause));
}

/** A sentiment word with its score in its sentence. */
interface ScoredCue {
  readonly cue: Cue;
  /** Its place among all the cues of the sentence. */
  readonly order: number;
  score: number;
  negated: boolean;
}

/** What a negation that only adds force multiplies a score by: the same as "very". */
const EMPHASIS = 1.5;

/**
 * Whether a negation says that no more is possible: "can't recommend it enough", "couldn't be happier", "never
 * been better", 不能更满意, 没有比这更差的. `rest` is the rest of its clause.
 */
function isEmphatic(words: readonly Word[], negation: Cue, rest: readonly Word[], cue: Cue): boolean {
  const { normal } = words[negation.from];
  const lead = words
    .slice(negation.to, cue.to)
    .map((word) => word.normal)
    .join('');
  if (/^(不能|没有|没|不)$/.test(normal))
    return /^(能?(更|再)|比.*更)/.test(lead) && (normal !== '不' || lead[0] === '能');
  const isUnable = normal === 'cannot' || /^(can|ca|could)$/.test(words[negation.from - 1]?.normal);
  const word = words[cue.from];
  const isComparative =
    words[cue.from - 1].normal === 'more' ||
    /^(better|worse|\w+ier)$/.test(word.normal) ||
    (word.normal.endsWith('er') && word.lemma !== word.normal);
  return isUnable
    ? isComparative || rest.some((next) => next.normal === 'enough')
    : normal === 'never' && isComparative;
}

/** The three passes. Degree adverbs and negations act within their clause. */
function scoreCues(words: readonly Word[], cues: readonly Cue[], clauses: readonly number[]): ScoredCue[] {
  const polar = cues
    .map((cue, order) => ({ cue, order, score: cue.value, negated: false }))
    .filter(({ cue }) => cue.kind === 'POLAR' && cue.value !== 0);

  cues.forEach((operator, order) => {
    const { kind, value, from, to } = operator;
    if (kind === 'POLAR' || kind === 'INERT') return;
    const near = polar.filter(({ cue }) => clauses[cue.from] === clauses[from]);
    const next = near.find((word) => word.order > order);
    const last = near.findLast((word) => word.order < order);
    if (kind === 'DEGREE') {
      const nearest = next && (!last || next.cue.from - to <= from - last.cue.to) ? next : last;
      if (nearest) nearest.score *= value;
    } else if (kind === 'NEGATION') {
      if (!next) return;
      const rest = words.filter((_, i) => i >= to && clauses[i] === clauses[from]);
      const emphatic = next.cue.from > from && isEmphatic(words, operator, rest, next.cue);
      next.score *= emphatic ? EMPHASIS : -1;
      if (!emphatic) next.negated = !next.negated;
    } else {
      // A concession ends with its clause. What follows "but" counts more up to the next turn.
      const end = cues.findIndex((cue, i) => i > order && cue.kind === 'TURN');
      for (const word of value < 1 ? near : polar)
        if (word.order > order && (end < 0 || word.order < end)) word.score *= value;
    }
  });
  return polar;
}

/** The scores of a sentence's sentiment words, for callers that need no more. */
export function scoreWords({ words }: Sentence, lexicon: Lexicon): { readonly score: number }[] {
  const cues = lexicon.cues(words);
  return scoreCues(words, cues, clausesOf(words, cues));
}

/** Some characters of the Chinese word at `cue`. */
function partOf(sentence: Sentence, cue: Cue, from: number, to: number): Excerpt {
  const { text, start } = excerptOf(sentence, cue);
  return { text: text.slice(from, to), start: start + from, end: start + to };
}

/** The sentiment words of a sentence, with their scores, targets and holders. */
export function findOpinions(sentence: ParsedSentence, lexicon: Lexicon): Opinion[] {
  const { words } = sentence;
  const cues = lexicon.cues(words);
  if (!cues.some(({ kind }) => kind === 'POLAR')) return [];
  const clauses = clausesOf(words, cues);
  const scene = sceneOf(sentence, cues, clauses);

  return scoreCues(words, cues, clauses).map(({ cue, score, negated }) => {
    const { part } = cue;
    const holder = holderOf(scene, cue);
    const target = targetOf(scene, cue, holder);
    // The segmenter makes one word of 态度恶劣, whose target is the part before its first cue.
    const topicLength = cues.find(({ from }) => from === cue.from)!.part?.offset ?? 0;
    return {
      ...(part
        ? partOf(sentence, cue, part.offset, part.offset + part.text.length)
        : excerptOf(sentence, cue)),
      baseScore: cue.value,
      score,
      negated,
      target:
        topicLength > 1 ? partOf(sentence, cue, 0, topicLength) : target ? excerptOf(sentence, target) : null,
      holder: holder ? excerptOf(sentence, holder) : null,
    };
  });
}
