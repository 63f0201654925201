import { LatentError } from '../../errors.js';
import { builtInStopWords } from '../../text/stop-words.js';
import { readSentences } from '../sentences.js';
import { Lexicon } from './lexicon.js';
import { scoreWords } from './scoring.js';

export interface GrownWord {
  readonly word: string;
  /** Its semantic orientation in bits, within −5 and 5, so that it can go into a lexicon. */
  readonly score: number;
  /** The passages with a seed word that it occurs in. */
  readonly count: number;
}

/** Words lend their sentiment to this many sentences, which is the whole of a short review. */
const PASSAGE_SENTENCES = 3;

/** Finds sentiment words by their company: PMI with praise minus PMI with blame (Turney 2002). */
export class LexiconGrower {
  private readonly lexicon: Lexicon;
  private readonly seeds: ReadonlySet<string>;
  /** Of blame and of praise: the passages that each word occurs in, and the sum of those over all words. */
  private readonly counts = new Map<string, [number, number]>();
  private readonly totals = [0, 0];

  constructor(positive: readonly string[], negative: readonly string[]) {
    const entries = [
      ...positive.map((word) => ({ word, score: 1 })),
      ...negative.map((word) => ({ word, score: -1 })),
    ];
    this.lexicon = new Lexicon(entries, { alone: true });
    this.seeds = new Set(entries.map(({ word }) => word.toLowerCase()));
  }

  add(text: string): void {
    let score = 0;
    let sentences = 0;
    const passage = new Set<string>();
    for (const sentence of readSentences(text)) {
      for (const word of scoreWords(sentence, this.lexicon)) score += word.score;
      const cues = this.lexicon.cues(sentence.words).filter(({ kind }) => kind !== 'INERT');
      sentence.words.forEach(({ lemma, partOfSpeech }, i) => {
        const isCue = cues.some(({ from, to, kind }) => from <= i && i < to + Number(kind === 'NEGATION'));
        if (!isCue && /^(ADJ|ADV|VERB|NOUN)$/.test(partOfSpeech) && !builtInStopWords.has(lemma))
          passage.add(lemma);
      });
      if (++sentences % PASSAGE_SENTENCES > 0) continue;
      this.count(passage, score);
      score = 0;
    }
    this.count(passage, score);
  }

  /** The words whose orientation is surest first. */
  rank(minCount = 3): GrownWord[] {
    const [blame, praise] = this.totals;
    if (blame === 0 || praise === 0)
      throw new LatentError(
        'BAD_INPUT',
        `No ${praise === 0 ? 'positive' : 'negative'} seed word occurs beside other words in these texts. Give commoner seeds.`,
      );
    const share = praise / (blame + praise);
    return [...this.counts]
      .filter(([word, [bad, good]]) => bad + good >= minCount && !this.seeds.has(word))
      .map(([word, [bad, good]]) => {
        // One imagined passage of no orientation keeps the ratio finite.
        const bits = Math.log2((good + share) / praise / ((bad + 1 - share) / blame));
        const sureness = Math.abs(bits) / Math.sqrt(1 / (good + 1) + 1 / (bad + 1));
        return { sureness, entry: { word, score: Math.max(-5, Math.min(5, bits)), count: bad + good } };
      })
      .sort((a, b) => b.sureness - a.sureness)
      .map(({ entry }) => entry);
  }

  /** Counts the words of a passage, and empties it. */
  private count(passage: Set<string>, score: number): void {
    for (const word of score === 0 ? [] : passage) {
      if (!this.counts.has(word)) this.counts.set(word, [0, 0]);
      this.counts.get(word)![Number(score > 0)]++;
      this.totals[Number(score > 0)]++;
    }
    passage.clear();
  }
}
