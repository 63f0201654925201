/** How the keyword side of search reads a text. It keeps the words in their order, so that phrases can be found. */
import { keptSpans } from '../linguistics/token-filters.js';
import type { SparseMatrix } from '../math/matrix.js';
import { withRoom } from '../math/sparse-builder.js';
import type { Analysis } from '../text/analysis.js';
import { Analyzer } from '../text/analyzer.js';
import { keywordAnalysis } from '../text/keyword-analysis.js';
import { forEachText, type Texts } from '../text/texts.js';
import { DROPPED, IGNORED, Tokens, type Span } from '../text/tokens.js';
import type { Sequences } from '../vectors/rows.js';
import { TermNumbers } from './term-numbers.js';

export interface Keyword extends Span {
  /** What it counts as. For a stop word, which counts only within a phrase, that is the word itself. */
  readonly term: string;
  /** As people are shown it. */
  readonly word: string;
  /** A `COMPOUND` is made of words that are listed too: the joint of a code, or one of the model's phrases or n-grams. */
  readonly kind: 'WORD' | 'STOP_WORD' | 'COMPOUND';
}

/** What joins the parts of a code, such as GPT-4, CVE-2024-24576 or 24/7. */
const JOINTS = '-‐‑–_/:';

/**
 * Reads texts as sequences of numbers: each word's term in `terms`, or its complement (~) for a stop word, and after the
 * words their compounds. Like an analyzer it grows with what it has read, so make one for each corpus or request.
 */
export class KeywordReader {
  /** The spelling that each term first had. */
  private readonly words: string[] = [];
  private readonly analyzer: Analyzer;
  /** The model's own, if its terms are more than single words. */
  private readonly features?: Analyzer;
  /** The number for each spelling of `analyzer`. */
  private readonly numbers = [0];
  private readonly tokens = new Tokens();
  private wordCount = 0;

  constructor(
    analysis: Analysis,
    readonly terms = new TermNumbers(),
  ) {
    this.analyzer = new Analyzer(keywordAnalysis(analysis));
    if (hasCompounds(analysis)) this.features = new Analyzer(analysis, keptSpans);
  }

  /** The keywords of each text, a row for each. */
  async sequences(texts: Texts, signal?: AbortSignal): Promise<Sequences> {
    let offsets = new Int32Array(16);
    let indices = new Int32Array(256);
    let rows = 0;
    const add = (text: string) => {
      const { spellings, length } = this.scan(text);
      offsets = withRoom(offsets, rows + 2);
      offsets[rows + 1] = offsets[rows] + length;
      indices = withRoom(indices, offsets[rows + 1]);
      indices.set(spellings.subarray(0, length), offsets[rows++]);
    };
    await forEachText(texts, add, signal);
    const columns = this.terms.list.length;
    return {
      rows,
      columns,
      offsets: offsets.subarray(0, rows + 1),
      indices: indices.subarray(0, offsets[rows]),
    };
  }

  /** The keywords of one text, with their places. */
  keywords(text: string): Keyword[] {
    const { spellings, starts, ends, length } = this.scan(text);
    return Array.from({ length }, (_, i) => {
      const term = this.terms.list[spellings[i] < 0 ? ~spellings[i] : spellings[i]];
      const kind = i >= this.wordCount ? 'COMPOUND' : spellings[i] < 0 ? 'STOP_WORD' : 'WORD';
      return { term, word: this.words[spellings[i]] ?? term, kind, start: starts[i], end: ends[i] };
    });
  }

  /** The next call overwrites the result. */
  private scan(text: string): Tokens {
    const { analyzer, numbers, tokens } = this;
    const { spellings, starts, ends, length } = analyzer.scan(text);
    while (numbers.length < analyzer.termOf.length) numbers.push(this.numberOf(analyzer, numbers.length));
    tokens.length = 0;
    for (let i = 0; i < length; i++)
      if (spellings[i] !== IGNORED) tokens.push(numbers[spellings[i]], starts[i], ends[i]);
    this.wordCount = tokens.length;
    this.addJoints(text);
    if (this.features) this.addFeatures(text, this.features);
    return tokens;
  }

  private numberOf({ termOf, terms, words }: Analyzer, spelling: number): number {
    if (termOf[spelling] === DROPPED) return ~this.terms.add(words[spelling]);
    const number = this.terms.add(terms[termOf[spelling]]);
    this.words[number] ??= words[spelling];
    return number;
  }

  /** Two neighbouring parts of a code are a term too, so that "GPT-4" prefers itself to a text with "GPT-3" and a 4. */
  private addJoints(text: string): void {
    const { tokens, wordCount } = this;
    for (let i = 1; i < wordCount; i++) {
      const gap = tokens.ends[i - 1];
      if (tokens.starts[i] !== gap + 1 || text[gap] === ' ' || !JOINTS.includes(text[gap])) continue;
      const start = tokens.starts[i - 1];
      const joined = `${text.slice(start, gap)}-${text.slice(gap + 1, tokens.ends[i])}`;
      if (/\d/.test(joined)) tokens.push(this.terms.add(joined.toLowerCase()), start, tokens.ends[i]);
    }
  }

  private addFeatures(text: string, features: Analyzer): void {
    const { tokens } = this;
    const listed = new Set(tokens.spellings.subarray(0, tokens.length));
    const { spellings, starts, ends, length } = features.scan(text);
    for (let i = 0; i < length; i++) {
      if (features.termOf[spellings[i]] === DROPPED) continue;
      const number = this.numberOf(features, spellings[i]);
      if (!listed.has(number)) tokens.push(number, starts[i], ends[i]);
    }
  }
}

const hasCompounds = ({ features, keepEntities, nounPhrases }: Analysis) =>
  features !== 'WORDS' || keepEntities || nounPhrases;

/** All that decides what a reader makes of a text. Models that agree in it can share their keywords. */
export const readingRules = (analysis: Analysis): Analysis =>
  hasCompounds(analysis) ? analysis : keywordAnalysis(analysis);

/** All zeros between calls. It is as long as the vocabulary, too long to make anew for each hit. */
let tallies = new Int32Array(0);

/** How often each term occurs in the rows from `from` up to `to`. Stop words are left out. */
export function countKeywords(
  { offsets, indices, columns }: Sequences,
  from: number,
  to: number,
): SparseMatrix {
  tallies = withRoom(tallies, columns);
  const ends = new Int32Array(to - from + 1);
  const terms = new Int32Array(offsets[to] - offsets[from]);
  const counts = new Float32Array(terms.length);
  let size = 0;
  for (let row = from; row < to; row++) {
    for (let i = offsets[row]; i < offsets[row + 1]; i++)
      if (indices[i] >= 0 && tallies[indices[i]]++ === 0) terms[size++] = indices[i];
    for (let entry = ends[row - from]; entry < size; entry++) {
      counts[entry] = tallies[terms[entry]];
      tallies[terms[entry]] = 0;
    }
    ends[row - from + 1] = size;
  }
  return {
    rows: to - from,
    columns,
    offsets: ends,
    indices: terms.subarray(0, size),
    values: counts.subarray(0, size),
  };
}
