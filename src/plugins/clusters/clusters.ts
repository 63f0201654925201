import {
  centreOf,
  clusterTotals,
  definePlugin,
  denseMatrix,
  MeaningScorer,
  meaningsOf,
  meaningSums,
  meanWeightOf,
  multiply,
  perplexity,
  rarities,
  reassign,
  pinnedDocuments,
  rowOf,
  rowSums,
  seededRandom,
  SparseBuilder,
  sum,
  tfIdf,
  topIndices,
  toProfiles,
  z,
  type DenseMatrix,
  type Factors,
  type FitContext,
  type SparseMatrix,
} from '../../plugin.js';

export interface ClustersState extends Factors {
  /** Terms × topics: each term's TF-IDF weight in the documents of each cluster. The profiles follow from it. */
  readonly totals: DenseMatrix;
  readonly rarities: Float64Array;
  readonly meanWeight: number;
  /** With an encoder: the mean of the documents' vectors, and topics × dimensions, the sums of their meanings. */
  readonly encoded?: { readonly centre: Float32Array; readonly sums: DenseMatrix };
}

/** The clusters have settled once a round moves no more than this share of the documents. */
const SETTLED = 0.01;
/** All documents move at once, so a few may go to and fro for ever. */
const MOST_ROUNDS = 6;
/** A mixture is in proportion to this power of the scores, so a cluster with half the best score gets a ninth. */
const SHARPNESS = 3;
/** Every term counts this much in every topic, so that none is impossible there. */
const SMOOTHING = 0.01;

/** What scores a document's words, and what scores its meaning. */
interface Scorers {
  readonly table: DenseMatrix;
  readonly byMeaning?: MeaningScorer;
}

const scorers = new WeakMap<ClustersState, Scorers>();

function scorersOf(state: ClustersState): Scorers {
  const { totals, meanWeight, encoded } = state;
  if (!scorers.has(state)) {
    const { table, ownScore } = toProfiles({ ...totals, values: totals.values.slice() }, meanWeight);
    scorers.set(state, { table, byMeaning: encoded && new MeaningScorer(encoded.sums, ownScore) });
  }
  return scorers.get(state)!;
}

export const clusters = definePlugin({
  name: 'clusters',
  description:
    'Clusters of documents, for texts that are about one thing each, such as answers, tickets and headlines.',
  options: z.object({}),
  defaultWeighting: 'nnn',
  capabilities: { probabilistic: true, guided: true, usesEncoder: true },

  async fit(matrix, { topics, seed }, context): Promise<ClustersState> {
    const idf = rarities(matrix);
    const weights = tfIdf(matrix, idf);
    const pinned = pinnedDocuments(weights, context.anchors);
    const centre = matrix.vectors && centreOf(matrix.vectors);
    const meanings = matrix.vectors && meaningsOf(matrix.vectors, centre);
    let labels = await firstLabels(weights, topics, seed, context);
    for (let round = 0, residual = 1; round < MOST_ROUNDS && residual > SETTLED; round++) {
      const before = labels;
      labels = await reassign(weights, before, topics, pinned, { ...context, meanings });
      residual = labels.filter((label, row) => label !== before[row]).length / matrix.rows;
      await context.report({ residual });
    }
    // If no document has found a cluster, as in a corpus of one, they all go into the first.
    if (labels.every((label) => label < 0)) labels.fill(0);
    return {
      ...factorsOf(matrix, labels, topics),
      totals: clusterTotals(weights, labels, topics),
      rarities: idf,
      meanWeight: meanWeightOf(weights),
      ...(centre && { encoded: { centre, sums: meaningSums(meanings!, labels, topics) } }),
    };
  },

  async transform(state, matrix, { threads }) {
    const { table, byMeaning } = scorersOf(state);
    const mixtures = await multiply(tfIdf(matrix, state.rarities), table, threads);
    if (matrix.vectors)
      await byMeaning?.addTo(mixtures.values, meaningsOf(matrix.vectors, state.encoded!.centre), threads);
    for (let row = 0; row < mixtures.rows; row++) {
      const mixture = rowOf(mixtures, row);
      for (let k = 0; k < mixture.length; k++) mixture[k] = mixture[k] > 0 ? mixture[k] ** SHARPNESS : 0;
      if (sum(mixture) === 0) mixture.set(state.strengths);
      const total = sum(mixture);
      for (let k = 0; k < mixture.length; k++) mixture[k] /= total;
    }
    return mixtures;
  },

  score: async (state, matrix, context) => [await perplexity(state, matrix, context)],
  factors: ({ documents, strengths, terms }) => ({ documents, strengths, terms }),

  /** An older topic's weight of a term goes to its heirs, in proportion to how much each of them uses the term. */
  fromFactors(factors, older, origins) {
    const totals = denseMatrix(older.totals.rows, origins.columns);
    for (let topic = 0; topic < origins.rows; topic++) {
      const shares = rowOf(origins, topic);
      const heirs = topIndices(shares, shares.length, (heir) => shares[heir] > 0);
      for (let term = 0; term < totals.rows; term++) {
        const weight = older.totals.values[term * origins.rows + topic];
        if (weight === 0) continue;
        const at = term * totals.columns;
        const claims = heirs.map((heir) => shares[heir] * factors.terms.values[at + heir]);
        heirs.forEach((heir, i) => (totals.values[at + heir] += (weight * claims[i]) / (sum(claims) || 1)));
      }
    }
    const encoded = older.encoded && { ...older.encoded, sums: inheritedSums(older.encoded.sums, origins) };
    return { ...older, ...factors, totals, encoded };
  },

  memory: ({ documents, terms, entries }, { topics }) => 24 * entries + 32 * documents + 16 * terms * topics,
});

/** The parts of a split topic all keep its meaning, so their words tell them apart. */
function inheritedSums(older: DenseMatrix, origins: DenseMatrix): DenseMatrix {
  const sums = denseMatrix(origins.columns, older.columns);
  for (let topic = 0; topic < origins.rows; topic++) {
    rowOf(origins, topic).forEach((share, heir) => {
      if (share > 0)
        rowOf(older, topic).forEach((value, k) => (sums.values[heir * sums.columns + k] += share * value));
    });
  }
  return sums;
}

async function firstLabels(
  weights: SparseMatrix,
  topics: number,
  seed: number,
  context: FitContext,
): Promise<Int32Array> {
  if (context.documentTopics) return context.documentTopics;
  const random = seededRandom(seed);
  const scores = context.start && (await multiply(weights, context.start, context.threads));
  return Int32Array.from({ length: weights.rows }, (_, row) =>
    scores ? topIndices(rowOf(scores, row), 1)[0] : Math.floor(random() * topics),
  );
}

/** Every token of a document counts for its cluster. */
function factorsOf(matrix: SparseMatrix, labels: Int32Array, topics: number): Factors {
  const lengths = rowSums(matrix);
  const sizes = new Float64Array(topics);
  labels.forEach((label, row) => label >= 0 && (sizes[label] += lengths[row]));
  const documents = new SparseBuilder();
  labels.forEach((label, row) => {
    if (label >= 0 && lengths[row] > 0) documents.add(label, lengths[row] / sizes[label]);
    documents.endRow();
  });
  const terms = clusterTotals(matrix, labels, topics);
  const scales = sizes.map((size) => 1 / (size + SMOOTHING * terms.rows));
  for (let i = 0; i < terms.values.length; i += topics)
    for (let k = 0; k < topics; k++) terms.values[i + k] = (terms.values[i + k] + SMOOTHING) * scales[k];
  const total = sum(sizes);
  return { documents: documents.build(topics), strengths: sizes.map((size) => size / total), terms };
}
