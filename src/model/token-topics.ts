import { rowOf } from '../math/matrix.js';
import { pacer } from '../pacer.js';
import type { Factors } from '../plugins/contract.js';
import type { Token } from '../text/analyzer.js';
import type { Vectorizer } from '../text/vectorizer.js';

/** As much of a model as it takes to explain a token. */
interface Explainer {
  readonly vectorizer: Vectorizer;
  readonly factors: Factors;
  readonly similarityScales: Float64Array;
}

export interface TopicToken extends Token {
  /** The word that the model shows its term as, or null if the pipeline drops it or the model does not know it. */
  readonly term: string | null;
  /** The topic likeliest to have produced it in this text. */
  readonly topic: number | null;
  /** p(z|d,w), or in a signed model that topic's part of what speaks for the term. */
  readonly probability: number | null;
}

type Explanation = Pick<TopicToken, 'term' | 'topic' | 'probability'>;

/** Every token of each text, with the topic that adds most to its term where the model rebuilds that text. */
export async function tokenTopics(
  model: Explainer,
  texts: readonly { readonly text: string; readonly vector: Float32Array }[],
): Promise<TopicToken[][]> {
  const analyzer = model.vectorizer.analyzer();
  const results: TopicToken[][] = [];
  const pace = pacer();
  for (const { text, vector } of texts) {
    const weights = model.similarityScales.map((scale, k) => scale * vector[k]);
    const explained = new Map<string | null, Explanation>();
    const tokens: TopicToken[] = [];
    for (const token of analyzer.tokens(text)) {
      if (!explained.has(token.term)) explained.set(token.term, explain(model, weights, token.term));
      if (tokens.push({ ...token, ...explained.get(token.term)! }) % 1024 === 0) await pace();
    }
    results.push(tokens);
    await pace();
  }
  return results;
}

function explain(
  { vectorizer, factors }: Explainer,
  weights: Float64Array,
  stem: string | null,
): Explanation {
  const column = stem === null ? -1 : vectorizer.columnOf(stem);
  if (column < 0) return { term: null, topic: null, probability: null };
  const term = vectorizer.vocabulary.words[column];
  const row = rowOf(factors.terms, column);
  let topic = 0;
  let largest = 0;
  let total = 0;
  for (let k = 0; k < row.length; k++) {
    const part = Math.max(0, weights[k] * row[k]);
    total += part;
    if (part > largest) topic = k;
    largest = Math.max(largest, part);
  }
  return total > 0 ? { term, topic, probability: largest / total } : { term, topic: null, probability: null };
}
