/** Where a guided plugin starts. From a random start, fits of short texts end far from the best that they could do. */
import { rowOf, type DenseMatrix } from '../math/matrix.js';
import { choice } from '../options.js';
import { clusterDocuments } from './clustering/clustering.js';
import { meaningsOf } from './clustering/meanings.js';
import { clusterTotals } from './clustering/profiles.js';
import type { CommonOptions, Guidance, PluginInput, RunContext } from './contract.js';

/** A start takes four bytes for each term and topic, so this is a gigabyte. */
export const MAX_START_WEIGHTS = 2 ** 28;

export const startOption = choice('FitStart', 'Where a fit starts, unless it has a warm start.', {
  CLUSTERS: 'From clusters of the documents.',
  RANDOM: 'From random topics.',
})
  .default('CLUSTERS')
  .describe('Where the fit starts, unless it has a warm start.');

/** Adds a start from clusters to the guidance, if the options ask for one and it has none. */
export async function withStart(
  guidance: Guidance,
  matrix: PluginInput,
  { start, topics, seed }: CommonOptions & { readonly start?: unknown },
  run: RunContext,
): Promise<Guidance> {
  if (guidance.start || start !== 'CLUSTERS' || matrix.columns * topics > MAX_START_WEIGHTS) return guidance;
  const { anchors } = guidance;
  const meanings = matrix.vectors && meaningsOf(matrix.vectors);
  const documentTopics = await clusterDocuments(matrix, topics, { ...run, seed, anchors, meanings });
  return { anchors, documentTopics, start: anchored(clusterTotals(matrix, documentTopics, topics), anchors) };
}

function anchored(start: DenseMatrix, anchors?: Int32Array): DenseMatrix {
  anchors?.forEach((topic, term) => topic >= 0 && (rowOf(start, term).fill(0)[topic] = 1));
  return start;
}
