import { rowOf } from '../math/matrix.js';
import { pacer } from '../pacer.js';
import type { Token } from '../text/analyzer.js';
import type { TopicModel } from './topic-model.js';

export interface TopicToken extends Token {
  /** The word that the model shows its term as, or null if the pipeline drops it or the model does not know it. */
  readonly term: string | null;
  /** The topic likeliest to have produced it in this text. */
  readonly topic: number | null;
  /** p(z|d,w), or in a signed model that topic's part of what speaks for the term. */
  readonly probability: number | null;
}

type Explanation = Pick<TopicToken, 'term' | 'topic' | 'probability'>;

/** Every token of `text`, with the topic that adds most to its term in the model's reconstruction of `mixture`. */
export async function tokenTopics(model: TopicModel, text: string, mixture: ArrayLike<number>) {
  const { vectorizer, factors } = model;
  const weights = model.similarityScales.map((scale, k) => scale * mixture[k]);

  const explain = (column: number): Explanation => {
    if (column < 0) return { term: null, topic: null, probability: null };
    const term = vectorizer.vocabulary.words[column];
    const row = rowOf(factors.terms, column);
    let [topic, largest, total] = [0, 0, 0];
    for (let k = 0; k < row.length; k++) {
      const part = Math.max(0, weights[k] * row[k]);
      total += part;
      if (part > largest) [topic, largest] = [k, part];
    }
    return total > 0
      ? { term, topic, probability: largest / total }
      : { term, topic: null, probability: null };
  };

  const explained = new Map<string | null, Explanation>();
  const tokens: TopicToken[] = [];
  const pace = pacer();
  for (const token of vectorizer.analyzer().tokens(text)) {
    if (!explained.has(token.term)) {
      explained.set(token.term, explain(token.term === null ? -1 : vectorizer.columnOf(token.term)));
      await pace();
    }
    tokens.push({ ...token, ...explained.get(token.term)! });
  }
  return tokens;
}
