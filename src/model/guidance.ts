/** Seed words and warm starts, as the guidance that a plugin gets. */
import { z } from 'zod';
import { LatentError, quote } from '../errors.js';
import { addTo } from '../maps.js';
import { columnSums, denseMatrix, rowOf, sum, type DenseMatrix, type SparseMatrix } from '../math/matrix.js';
import { optionGroup } from '../options.js';
import type { Factors, Guidance, SemanticPlugin } from '../plugins/contract.js';
import { MAX_START_WEIGHTS } from '../plugins/start.js';
import type { Vectorizer } from '../text/vectorizer.js';
import { topicLabel, type Labels } from './labels.js';
import { sharedTerms } from './shared-terms.js';

/** If this share of a document is one topic's seed words, half the weight of all its terms starts in that topic. */
const DOUBT = 0.04;

const seedTopic = optionGroup('SeedTopicInput', 'A topic that the model should find.', {
  words: z
    .array(z.string().max(200))
    .min(1)
    .max(1000)
    .describe("Words that belong to it. They go through the model's pipeline."),
  label: topicLabel.optional().describe('Its label, in place of the automatic one.'),
});

export const seedTopics = z
  .array(seedTopic)
  .max(1000)
  .describe('Seed words for the first topics, in order. After a warm start they follow the older topics.');

export type SeedTopic = z.output<typeof seedTopic>;

/** As much of an older model as tells whether a fit can start from it. */
interface Older {
  readonly probabilistic: boolean;
  readonly topicCount: number;
}

/** As much of it as a fit starts from. */
interface OlderTopics extends Older {
  readonly factors: Factors;
  readonly vectorizer: Vectorizer;
}

/** Refuses seed words or a warm start that a fit of `topics` topics by `plugin` cannot follow. */
export function checkGuidance(
  { name, capabilities }: SemanticPlugin,
  topics: number | undefined,
  seeds: readonly SeedTopic[],
  older?: Older,
): void {
  if (!older && seeds.length === 0) return;
  if (!capabilities.guided) {
    const message = `${name} takes no seed words or warm start. Use a guided plugin, such as lda, plsa or clusters.`;
    throw new LatentError('NOT_APPLICABLE', message);
  }
  if (older && !older.probabilistic) {
    const message =
      'A warm start needs probabilities, and the older model has signed topics. Fit without it.';
    throw new LatentError('NOT_APPLICABLE', message);
  }
  const needed = (older?.topicCount ?? 0) + seeds.length;
  if (topics === undefined || topics >= needed) return;
  const needs = [
    older && `the ${older.topicCount} of the older model`,
    seeds.length && `${seeds.length} seeded`,
  ];
  throw new LatentError(
    'BAD_INPUT',
    `topics is ${topics}, which is too few for ${needs.filter(Boolean).join(' and ')}. Ask for at least ${needed}.`,
  );
}

/** The labels that a guided fit begins with: the older model's, then those given with the seed words. */
export function guidedLabels(
  seeds: readonly SeedTopic[],
  older?: { readonly topicCount: number; readonly labels?: Labels },
): Labels {
  const given = seeds.flatMap(({ label }, seed) => (label ? [[(older?.topicCount ?? 0) + seed, label]] : []));
  return { ...older?.labels, ...Object.fromEntries(given) };
}

/** For each term, the seeded topic that alone has it as a seed word, or −1. Seeded topics follow the older ones. */
export function anchorsOf(seeds: number[][], terms: number, older?: Older): Int32Array | undefined {
  if (seeds.length === 0) return undefined;
  const anchors = new Int32Array(terms).fill(-1);
  for (const [term, owners] of ownersOf(seeds))
    if (owners.length === 1) anchors[term] = (older?.topicCount ?? 0) + owners[0];
  return anchors;
}

function ownersOf(seeds: number[][]): Map<number, number[]> {
  const owners = new Map<number, number[]>();
  seeds.forEach((columns, seed) => {
    for (const column of columns) owners.set(column, [...(owners.get(column) ?? []), seed]);
  });
  return owners;
}

/**
 * Where terms start, if the host's clusters are not to decide it: after a warm start, or for seed words with a random
 * start. Older topics come first, then seeded ones, then free ones.
 */
export function startingPoint(
  seeds: number[][],
  older: OlderTopics | undefined,
  vectorizer: Vectorizer,
  matrix: SparseMatrix,
  { topics, start: kind }: { readonly topics: number; readonly start?: unknown },
): Guidance['start'] {
  if (!older && (seeds.length === 0 || kind === 'CLUSTERS')) return undefined;
  if (matrix.columns * topics > MAX_START_WEIGHTS) {
    throw new LatentError(
      'OUT_OF_MEMORY',
      `A guided fit takes at most ${MAX_START_WEIGHTS} terms × topics, not ${matrix.columns} × ${topics}. Ask for fewer topics, or lower pipeline.maxTerms.`,
    );
  }
  const start = denseMatrix(matrix.columns, topics);
  start.values.fill(1 / topics);
  if (older) inherit(start, older, vectorizer, seeds.length);
  if (seeds.length > 0) sow(start, seeds, older?.topicCount ?? 0, matrix);
  return start;
}

/**
 * A known term starts as p(z|w) has it in the older model. Added topics keep their even share, but for the
 * `seeded` ones: with a part of every common word, a small new subject would become the corpus's background.
 */
function inherit(start: DenseMatrix, older: OlderTopics, vectorizer: Vectorizer, seeded: number): void {
  const { terms, strengths } = older.factors;
  const [columns, olderColumns] = sharedTerms(vectorizer, older.vectorizer);
  if (columns.length === 0) {
    throw new LatentError(
      'NOT_APPLICABLE',
      'The older model has no term in common with these documents, so its topics cannot be kept. Fit without it.',
    );
  }
  columns.forEach((column, i) => {
    const joint = rowOf(terms, olderColumns[i]).map((probability, k) => probability * strengths[k]);
    const scale = (older.topicCount + seeded) / start.columns / sum(joint);
    if (scale < Infinity)
      rowOf(start, column)
        .fill(0, 0, older.topicCount + seeded)
        .set(joint.map((value) => value * scale));
  });
}

/** The vocabulary columns of each topic's seed words. A topic needs one that the corpus has. */
export function seedColumns(seeds: readonly SeedTopic[], vectorizer: Vectorizer): number[][] {
  return seeds.map(({ words }, topic) => {
    const terms = words.flatMap((word) => vectorizer.termsOf(word));
    const columns = [...new Set(terms)]
      .map((term) => vectorizer.columnOf(term))
      .filter((column) => column >= 0);
    if (columns.length > 0) return columns;
    throw new LatentError(
      'UNKNOWN_TERM',
      `The vocabulary has none of seedTopics[${topic}].words, ${quote(words)}: they are not in the corpus, or the pipeline drops them. Choose others.`,
    );
  });
}

/**
 * A few words alone are soon outvoted, so a seeded topic also starts with their company: each document that holds
 * seed words gives it a part of all its terms, the larger the more it holds.
 */
function sow(start: DenseMatrix, seeds: number[][], firstTopic: number, matrix: SparseMatrix): void {
  const { offsets, indices, values } = matrix;
  const seedsOf = ownersOf(seeds);
  const claims = denseMatrix(matrix.columns, seeds.length);
  for (let row = 0; row < matrix.rows; row++) {
    const hits = new Map<number, number>();
    for (let i = offsets[row]; i < offsets[row + 1]; i++)
      for (const seed of seedsOf.get(indices[i]) ?? []) addTo(hits, seed, values[i]);
    const length = sum(values, offsets[row], offsets[row + 1]);
    const total = sum([...hits.values()]) + DOUBT * length;
    for (const [seed, weight] of length > 0 ? hits : []) {
      for (let i = offsets[row]; i < offsets[row + 1]; i++)
        claims.values[indices[i] * seeds.length + seed] += (values[i] * weight) / total;
    }
  }

  columnSums(matrix).forEach((frequency, term) => {
    const row = rowOf(start, term);
    const owners = seedsOf.get(term);
    const claimed = rowOf(claims, term).map((claim, seed) =>
      owners ? Number(owners.includes(seed)) / owners.length : claim / (frequency || 1),
    );
    const left = Math.max(0, 1 - sum(claimed));
    row.forEach((share, k) => (row[k] = left * share + (claimed[k - firstTopic] ?? 0)));
  });
}
