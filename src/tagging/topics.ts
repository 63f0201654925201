/** The topic model of Zhan and Wang (2016): it is fitted to one document per tag, and then applied to each text. */
import { rowOf, rowVector, sum, type SparseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { fitCounts, type RunOptions } from '../model/fit.js';
import type { FitSettings } from '../model/settings.js';
import type { TopicModel } from '../model/topic-model.js';
import type { RunContext, SemanticPlugin } from '../plugins/contract.js';
import type { Counts } from '../text/counter.js';

/** The tags share this many tokens equally, so that popular ones neither crowd the topics nor slow the fit. */
const TOKENS = 3e6;
const MIN_TOKENS_PER_TAG = 200;
const MAX_DEFAULT_TOPICS = 1000;
/** A topic vector keeps its heaviest entries, down to a share of the first. */
const KEPT_TOPICS = 12;
const KEPT_SHARE = 0.05;

/** `members` is tags × documents. A tag's document joins the words of its members, with their counts. */
export async function fitTagTopics(
  counted: Counts,
  members: SparseMatrix,
  settings: FitSettings,
  plugin: SemanticPlugin,
  run: RunOptions,
): Promise<TopicModel> {
  const builder = new SparseBuilder();
  const allowance = Math.max(MIN_TOKENS_PER_TAG, TOKENS / members.rows);
  const used = new Set<number>();
  for (let tag = 0; tag < members.rows; tag++) {
    const rows = rowVector(members, tag).indices;
    // Early documents may be unlike later ones, so the allowance is spread over all.
    let tokens = 0;
    rows.forEach((row, seen) => {
      if (tokens > (allowance * seen) / rows.length) return;
      const { indices, values } = rowVector(counted.matrix, row);
      indices.forEach((term, i) => (builder.add(term, values[i]), used.add(term)));
      tokens += sum(values);
    });
    builder.endRow();
  }
  const suited = Math.min(Math.round(4.5 * Math.sqrt(members.rows)), MAX_DEFAULT_TOPICS);
  const options = {
    ...settings.options,
    topics: settings.options.topics ?? Math.min(suited, members.rows, used.size),
  };
  const matrix = builder.build(counted.terms.length);
  return (await fitCounts({ ...counted, matrix }, { ...settings, options }, plugin, run)).model;
}

/**
 * The topic vector of each text, sparse and of unit length. Topic k is column 2k where its weight is positive
 * and 2k + 1 where it is negative, so that the vectors of any model suit an inverted index.
 */
export async function topicVectors(
  model: TopicModel,
  counts: Pick<Counts, 'matrix' | 'terms'>,
  context: RunContext,
  onRows?: (done: number) => void,
): Promise<SparseMatrix> {
  const { similarityScales: scales, topicCount } = model;
  const builder = new SparseBuilder();
  const sizes = new Float32Array(topicCount);

  const addVector = (mixture: Float32Array) => {
    let largest = 0;
    for (let k = 0; k < topicCount; k++)
      largest = Math.max(largest, (sizes[k] = Math.abs(mixture[k] * scales[k])));
    for (let k = 0; k < topicCount; k++) if (sizes[k] <= KEPT_SHARE * largest) sizes[k] = NaN;
    const kept = topIndices(sizes, KEPT_TOPICS);
    const length = Math.hypot(...kept.map((k) => sizes[k]));
    for (const k of kept) builder.add(2 * k + Number(mixture[k] < 0), sizes[k] / length);
    builder.endRow();
  };

  for await (const batch of model.projectCounts(counts, context)) {
    for (let row = 0; row < batch.rows; row++) addVector(rowOf(batch, row));
    onRows?.(builder.rows);
  }
  return builder.build(2 * topicCount);
}
