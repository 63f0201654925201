/** Splits a topic by a small model of the words that it explains in its own documents. */
import { LatentError } from '../errors.js';
import {
  denseMatrix,
  dot,
  rowOf,
  sum,
  type DenseMatrix,
  type Matrix,
  type SparseMatrix,
} from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import type { ModelDocument } from '../model/documents.js';
import { fitCounts } from '../model/fit.js';
import { passagesOf } from '../model/preparation.js';
import { findRepetition } from '../model/repetition.js';
import { resolveFit } from '../model/settings.js';
import type { TopicModel } from '../model/topic-model.js';
import type { RunContext } from '../plugins/contract.js';
import { PluginRegistry } from '../plugins/registry.js';

/** A topic is split by at most this many of its documents, those that it weighs most in. */
const MOST_DOCUMENTS = 5000;
/** A document is read if the topic weighs this part of what it does in its best one. A passage of it counts if the topic has this share. */
const LEAST_WEIGHT = 0.15;
/** Every term gets this many imagined tokens, divided as the whole topic is, so that an unseen term has shares too. */
const PRIOR_TOKENS = 0.1;

/** The documents that a split learns from. */
export interface SplitSource {
  /** The older model's mixtures, with a row for each document. */
  readonly mixtures: Matrix;
  /** The documents of these rows, which ascend. */
  documents(rows: readonly number[]): Promise<readonly ModelDocument[]>;
}

/** Terms × parts: how each term's weight in `topic` is divided among its subtopics, the largest first. */
export async function splitTopic(
  model: TopicModel,
  topic: number,
  parts: number,
  source: SplitSource,
  context: RunContext,
): Promise<DenseMatrix> {
  const matrix = await explainedWords(model, topic, await textsOn(model, topic, source, context), context);
  if (matrix.rows < parts || new Set(matrix.indices).size < parts) {
    throw new LatentError(
      'TOO_MANY_TOPICS',
      `Topic ${topic} is in ${matrix.rows} texts of this corpus, with too few words to split it into ${parts}. Ask for fewer parts, or add text.`,
    );
  }
  const registry = new PluginRegistry();
  const algorithm = { plsa: { topics: parts, seed: model.data.options.seed } };
  const settings = resolveFit({ algorithm, pipeline: { preset: 'PRETOKENIZED' } }, registry);
  const { terms, words } = model.data.vocabulary;
  const counts = { matrix, terms, words, analysis: settings.pipeline.analysis };
  const { factors, vectorizer } = (await fitCounts(counts, settings, registry.get('plsa'), context)).model;

  const order = topIndices(factors.strengths, parts);
  const tokens = sum(matrix.values);
  const shares = denseMatrix(terms.length, parts);
  terms.forEach((term, row) => {
    const column = vectorizer.columnOf(term);
    const seen = order.map(
      (part) =>
        factors.strengths[part] *
        (PRIOR_TOKENS + (column < 0 ? 0 : tokens * rowOf(factors.terms, column)[part])),
    );
    const total = sum(seen);
    rowOf(shares, row).set(seen.map((count) => count / total));
  });
  return shares;
}

/** The documents that give the topic much weight, without copies and in passages as the model's own fit had them. */
async function textsOn(
  model: TopicModel,
  topic: number,
  source: SplitSource,
  { signal }: RunContext,
): Promise<ModelDocument[]> {
  const weights = Float32Array.from(
    { length: source.mixtures.rows },
    (_, row) => rowOf(source.mixtures, row)[topic],
  );
  const heaviest = topIndices(weights, MOST_DOCUMENTS);
  const rows = heaviest
    .filter((row) => weights[row] > LEAST_WEIGHT * weights[heaviest[0]])
    .sort((a, b) => a - b);
  const documents = await source.documents(rows);
  const { keepCopies, passageWords = 0 } = model.settings;
  const { originals } = await findRepetition(documents, signal);
  return documents.flatMap((document, row) =>
    keepCopies || originals[row] === row ? passagesOf(document, passageWords) : [],
  );
}

/** n(d,w)·p(topic|d,w) for the texts that speak for the topic. */
async function explainedWords(
  model: TopicModel,
  topic: number,
  texts: readonly ModelDocument[],
  context: RunContext,
): Promise<SparseMatrix> {
  const { input } = await model.read(texts, context);
  const mixtures = await model.mixturesOf(input, context);
  const { offsets, indices, values } = input;
  const builder = new SparseBuilder();
  for (let row = 0; row < input.rows; row++) {
    const mixture = rowOf(mixtures, row);
    if (mixture[topic] < LEAST_WEIGHT) continue;
    for (let i = offsets[row]; i < offsets[row + 1]; i++) {
      const inTopics = rowOf(model.factors.terms, indices[i]);
      const explained = (values[i] * mixture[topic] * inTopics[topic]) / dot(mixture, inTopics);
      if (explained > 1e-3) builder.add(indices[i], explained);
    }
    builder.endRow();
  }
  return builder.build(input.columns);
}
