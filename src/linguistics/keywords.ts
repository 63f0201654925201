import { stem } from 'porter2';
import { addTo } from '../maps.js';
import { builtInStopWords } from '../text/stop-words.js';
import {
  excerptOf,
  isChinese,
  isNoun,
  type ParsedSentence,
  type Range,
  type Sentence,
  type Word,
} from './words.js';

export interface Keyword {
  /** As it was first written, in lower case unless it is a name. */
  readonly term: string;
  /** Relative to the best keyword of the text, which has 1. */
  readonly score: number;
  readonly count: number;
  /** Where it first stands. */
  readonly start: number;
  readonly end: number;
}

interface Candidate {
  /** Its first occurrence. The sentence is not kept, or a long text would be held as words. */
  readonly first: Pick<Keyword, 'term' | 'start' | 'end'>;
  /** What its part of speech and its length add to its score. */
  readonly shape: number;
  readonly stems: readonly string[];
  /** The number of each occurrence's first word in the text. */
  readonly positions: number[];
  /** Whether it has stood as a whole noun phrase or name. Other candidates must be repeated. */
  whole: boolean;
}

/** Texts have few keywords; ranking stops here so that a book costs no more than its reading. */
const MAX_KEYWORDS = 1000;

/** A short keyword inside a longer one is dropped, unless it has this share of the longer one's score. */
const SUBSUMPTION = 0.5;

const stemOf = ({ normal }: Word) => (/^[a-z]+$/.test(normal) ? stem(normal) : normal);

/** Chinese terms often hold a verb (机器学习), so any two content words are a candidate there. */
const isChineseContent = (word?: Word) =>
  isChinese(word) &&
  word!.text.length > 1 &&
  (isNoun(word) || word!.partOfSpeech === 'VERB') &&
  !builtInStopWords.has(word!.normal);

/** 1 if the gaps between occurrences, taken round the end of the text, are equal; near 0 if they are bunched. */
function evenness(positions: readonly number[], length: number): number {
  if (positions.length < 2) return 0;
  const mean = length / positions.length;
  const gaps = positions.map((position, i) => (positions[i + 1] ?? positions[0] + length) - position);
  return 1 - gaps.reduce((total, gap) => total + Math.abs(gap - mean), 0) / (2 * length);
}

function describe(sentence: Sentence, range: Range, stemCount: number): Pick<Candidate, 'first' | 'shape'> {
  const { text, start, end } = excerptOf(sentence, range);
  const words = sentence.words.slice(range.from, range.to);
  const head = words.at(-1)!;
  const isName = words.some((word) => word.partOfSpeech === 'PROPN');
  const term = (isName ? text : text.toLowerCase()).replace(/\s+/g, ' ');
  const wordClass = head.partOfSpeech === 'PROPN' ? 1.2 : isNoun(head) || isNoun(words[0]) ? 1 : 0.6;
  const size = isChinese(head) ? (end - start) / 2 : stemCount;
  // Two characters make a Chinese term, but a lone English noun is seldom one.
  const length = 1 + (isChinese(head) ? 1 : 4) * Math.log(Math.min(size, 3));
  return { first: { term, start, end }, shape: wordClass * length };
}

/** Ranks the noun phrases of one text by frequency, part of speech, length, diameter, first position and evenness. */
export class KeywordRanker {
  private readonly candidates = new Map<string, Candidate>();
  private readonly stemCounts = new Map<string, number>();
  private length = 0;

  add(sentence: ParsedSentence): void {
    const { words, things } = sentence;
    for (const thing of things) {
      const stems = this.count(sentence, thing, true);
      for (const stem of stems) addTo(this.stemCounts, stem);
    }
    for (let from = 0; from < words.length; from++) {
      if (!isChineseContent(words[from])) continue;
      this.count(sentence, { from, to: from + 1 }, false);
      if (isChineseContent(words[from + 1])) this.count(sentence, { from, to: from + 2 }, false);
    }
    this.length += words.length;
  }

  rank(): Keyword[] {
    const scored = [...this.candidates.values()]
      .filter(({ whole, positions }) => whole || positions.length > 1)
      .map((candidate) => ({ candidate, score: this.score(candidate) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_KEYWORDS);

    const bestAround = new Map<string, number>();
    for (const { candidate, score } of scored.toReversed()) {
      const { stems } = candidate;
      for (let size = 1; size < Math.min(stems.length, 4); size++)
        for (let from = 0; from + size <= stems.length; from++)
          bestAround.set(stems.slice(from, from + size).join(' '), score);
    }
    const kept = scored.filter(
      ({ candidate, score }) => score >= SUBSUMPTION * (bestAround.get(candidate.stems.join(' ')) ?? 0),
    );
    return kept.map(({ candidate: { first, positions }, score }) => ({
      term: first.term,
      start: first.start,
      end: first.end,
      score: score / kept[0].score,
      count: positions.length,
    }));
  }

  private count(sentence: Sentence, range: Range, whole: boolean): readonly string[] {
    const words = sentence.words.slice(range.from, range.to);
    const stems = words.filter((word) => word.partOfSpeech !== 'PUNCT').map(stemOf);
    const key = stems.join(' ');
    let candidate = this.candidates.get(key);
    if (!candidate) {
      const { first, shape } = describe(sentence, range, stems.length);
      this.candidates.set(key, (candidate = { first, shape, stems, positions: [], whole }));
    }
    const position = this.length + range.from;
    if (candidate.positions.at(-1) !== position) candidate.positions.push(position);
    candidate.whole ||= whole;
    return stems;
  }

  private score({ shape, stems, positions }: Candidate): number {
    const ofWords = stems.reduce((total, stem) => total + Math.log(this.stemCounts.get(stem) ?? 1), 0);
    const frequency = 1 + Math.log(positions.length) + ofWords / (4 * stems.length);
    const diameter = (positions.at(-1)! - positions[0]) / this.length;
    const earliness = 1 - positions[0] / this.length;
    const spread = 1 + earliness + (diameter + evenness(positions, this.length)) / 4;
    return frequency * shape * spread;
  }
}
