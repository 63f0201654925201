import { keptSpans } from '../linguistics/token-filters.js';
import { permutation, seededRandom } from '../math/random.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { mapColumns, offsetsOf, type SparseMatrix } from '../math/matrix.js';
import type { Analysis } from '../text/analysis.js';
import { countTerms, type Counts } from '../text/counter.js';
import { needsLearning } from '../text/learning.js';
import { forEachText, type Texts } from '../text/texts.js';
import type { Vectorizer } from '../text/vectorizer.js';
import { readTokens, type TokenStream } from './tokens.js';

/** A corpus as one analysis reads it: all that fits and metrics need, as plain data that many of them share. */
export interface TokenizedCorpus extends TokenStream {
  readonly analysis: Analysis;
  /** The most frequent spelling of each term. */
  readonly words: readonly string[];
  readonly tags?: readonly (readonly string[])[];
  /** Kept if the analysis learned from them, since a fit on a part of them has to learn again from that part. */
  readonly texts?: readonly string[];
}

/** `read` gives the texts, and may be called more than once. */
export async function tokenizeCorpus(
  read: () => Texts,
  given: Analysis,
  signal?: AbortSignal,
): Promise<TokenizedCorpus> {
  const texts: string[] | undefined = given.learned || needsLearning(given) ? [] : undefined;
  if (texts) await forEachText(read(), (text) => texts.push(text), signal);
  const { analysis, words } = await countTerms(texts ?? read(), given, signal, keptSpans);
  return { ...(await readTokens(texts ?? read(), analysis, signal)), analysis, words, texts };
}

export const documentCount = ({ offsets }: TokenStream): number => offsets.length - 1;

export const tokensOf = ({ tokens, offsets }: TokenStream, document: number): Int32Array =>
  tokens.subarray(offsets[document], offsets[document + 1]);

export function countsOf(corpus: TokenizedCorpus): Counts {
  const { tokens, offsets, terms, words, analysis } = corpus;
  const builder = new SparseBuilder();
  for (let document = 0; document < documentCount(corpus); document++) {
    for (let i = offsets[document]; i < offsets[document + 1]; i++) builder.add(tokens[i], 1);
    builder.endRow();
  }
  return { matrix: builder.build(terms.length), terms, words, analysis };
}

/** The counts of the terms that `vectorizer` knows, in its columns. */
export function knownCounts(corpus: TokenizedCorpus, vectorizer: Vectorizer): SparseMatrix {
  const targets = Int32Array.from(corpus.terms, (term) => vectorizer.columnOf(term));
  return mapColumns(countsOf(corpus).matrix, targets, vectorizer.vocabulary.terms.length);
}

/** Some of the documents, as if the others had never been read. */
export async function selectDocuments(
  corpus: TokenizedCorpus,
  documents: readonly number[],
  signal?: AbortSignal,
): Promise<TokenizedCorpus> {
  const tags = corpus.tags && documents.map((document) => corpus.tags![document]);
  if (corpus.texts) {
    const texts = documents.map((document) => corpus.texts![document]);
    return {
      ...(await tokenizeCorpus(() => texts, { ...corpus.analysis, learned: undefined }, signal)),
      tags,
    };
  }
  const offsets = offsetsOf(documents.map((document) => tokensOf(corpus, document).length));
  const tokens = new Int32Array(offsets[documents.length]);
  documents.forEach((document, i) => tokens.set(tokensOf(corpus, document), offsets[i]));
  // Ties in a vocabulary go by order of first sight, so terms are numbered afresh.
  const kept: number[] = [];
  const places = new Int32Array(corpus.terms.length);
  for (let i = 0; i < tokens.length; i++) tokens[i] = (places[tokens[i]] ||= kept.push(tokens[i])) - 1;
  const [terms, words] = [corpus.terms, corpus.words].map((names) => kept.map((term) => names[term]));
  return { analysis: corpus.analysis, terms, words, tokens, offsets, tags };
}

/** `size` of the numbers below `length`, in order. With one seed, a larger sample holds every smaller one. */
export function sampleOf(length: number, size: number, seed: number): number[] {
  return Array.from(permutation(length, seededRandom(seed)).subarray(0, size).sort());
}
