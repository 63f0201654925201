/** Which topic of one model is which topic of another. The models may differ in plugin, corpus and pipeline. */
import { LatentError } from '../errors.js';
import { bestAssignment } from '../math/assignment.js';
import { crossProducts } from '../math/cross-products.js';
import { denseMatrix, type DenseMatrix } from '../math/matrix.js';
import { columnSquares } from '../math/row-blocks.js';
import { sharedTerms } from './shared-terms.js';
import type { TopicModel } from './topic-model.js';
import { pacer } from '../pacer.js';

/** Work on all pairs of topics grows with the square of their number, so it ends here. */
export const MAX_PAIRED_TOPICS = 2000;

export interface TopicMatch {
  /** A topic of the first model. */
  readonly topic: number;
  /** Its partner in the second. */
  readonly other: number;
  /** From 0 to 1: see `topicSimilarities`. */
  readonly similarity: number;
}

export function checkPairable({ topicCount }: TopicModel): void {
  if (topicCount <= MAX_PAIRED_TOPICS) return;
  throw new LatentError(
    'LIMIT_EXCEEDED',
    `Topics are compared in pairs for models of at most ${MAX_PAIRED_TOPICS}, and this one has ${topicCount}. Fit fewer.`,
  );
}

/**
 * The cosine between the term weights of each topic of `model` (rows) and of `other` (columns). A term that one
 * model lacks has no weight there. The sign of a signed topic is arbitrary, so the cosine's is dropped.
 */
export async function topicSimilarities(
  model: TopicModel,
  other: TopicModel,
  signal?: AbortSignal,
): Promise<DenseMatrix> {
  [model, other].forEach(checkPairable);
  const left = model.factors.terms;
  const right = other.factors.terms;
  const [leftRows, rightRows] = sharedTerms(model.vectorizer, other.vectorizer);
  const products = await crossProducts(
    { matrix: left, rows: leftRows },
    { matrix: right, rows: rightRows },
    signal,
  );
  const leftSquares = await columnSquares(left, signal);
  const rightSquares = await columnSquares(right, signal);
  const similarities = denseMatrix(left.columns, right.columns);
  products.forEach((product, i) => {
    const scale = Math.sqrt(leftSquares[Math.floor(i / right.columns)] * rightSquares[i % right.columns]);
    similarities.values[i] = scale > 0 ? Math.min(1, Math.abs(product) / scale) : 0;
  });
  return similarities;
}

/**
 * Pairs the topics of two models one to one, with the largest total similarity, in the order of the first
 * model's topics. Where one model has more topics, the rest of them are left out.
 */
export async function matchTopics(
  model: TopicModel,
  other: TopicModel,
  signal?: AbortSignal,
): Promise<TopicMatch[]> {
  const similarities = await topicSimilarities(model, other, signal);
  const partners = await bestAssignment(similarities, pacer(signal));
  return Array.from(partners).flatMap((other, topic) =>
    other < 0 ? [] : { topic, other, similarity: similarities.values[topic * similarities.columns + other] },
  );
}
