import { columnSums, mapColumns, rowSums, selectRows, sum, type SparseMatrix } from '../math/matrix.js';
import { pacer } from '../pacer.js';
import { countSubjects } from '../plugins/clustering/clustering.js';
import type { RunContext, SemanticPlugin } from '../plugins/contract.js';
import { isSigned } from '../plugins/host.js';
import { truncatedSvd } from '../math/svd/svd.js';
import { permutation, seededRandom } from '../math/random.js';

const MOST_TOPICS = 100;
/** The spectrum is taken of at most this many documents, and of the most frequent terms. */
const PROBED_DOCUMENTS = 5000;
const PROBED_TERMS = 5000;
/** Rarer terms make large singular values by chance. */
const LEAST_FREQUENCY = 5;
/** How far above the edge of the noise a singular value stands for a topic, and how steep a drop ends the topics. */
const CLEARANCE = 1.15;
const DROP = 1.15;

/**
 * The number of topics for a fit that names none: as many as `counts` plainly holds, or else as many as it has
 * subjects. The columns of `counts` are in order of frequency, as a vectorizer gives them.
 */
export async function chooseTopicCount(
  counts: SparseMatrix,
  plugin: SemanticPlugin,
  anchors: Int32Array | undefined,
  context: RunContext,
): Promise<number> {
  const evident = await evidentTopicCount(counts, context);
  if (evident !== undefined) return evident;
  // Signed topics are not read one by one: they are dimensions for search, of which a larger corpus can use more.
  const count = isSigned(plugin)
    ? Math.min(Math.max(2, Math.round(Math.sqrt(counts.rows))), MOST_TOPICS)
    : await countSubjects(counts, { ...context, seed: 1, anchors });
  return Math.min(count, counts.rows, counts.columns);
}

/**
 * Divide each count by the roots of its row's and its column's totals. K topics then give K large singular values,
 * and the chance of drawing N tokens gives the rest, up to (√rows + √columns) / √N. The count is evident if the
 * values above that edge end in a drop. In most real text they tail off instead.
 */
async function evidentTopicCount(counts: SparseMatrix, context: RunContext): Promise<number | undefined> {
  const matrix = probe(counts);
  const lengths = rowSums(matrix);
  const frequencies = columnSums(matrix);
  const rows = lengths.filter(Boolean).length;
  const columns = frequencies.filter(Boolean).length;
  // A topic needs a few documents and a few terms.
  const most = Math.min(MOST_TOPICS, Math.floor(Math.min(rows / 5, columns / 3)));
  if (most < 2) return undefined;

  const values = new Float32Array(matrix.values.length);
  for (let row = 0; row < matrix.rows; row++) {
    for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++)
      values[i] = matrix.values[i] / Math.sqrt(lengths[row] * frequencies[matrix.indices[i]]);
  }
  const report = pacer(context.signal);
  const { values: strengths } = await truncatedSvd({ ...matrix, values }, most + 1, 1, {
    ...context,
    report,
  });
  const edge = (Math.sqrt(rows) + Math.sqrt(columns)) / Math.sqrt(sum(lengths));
  const count = strengths.findIndex((value) => value < CLEARANCE * edge);
  return count >= 2 && strengths[count - 1] > DROP * strengths[count] ? count : undefined;
}

function probe(counts: SparseMatrix): SparseMatrix {
  const sample = selectRows(counts, permutation(counts.rows, seededRandom(1)).subarray(0, PROBED_DOCUMENTS));
  let kept = 0;
  const targets = Int32Array.from(columnSums(sample), (total, term) =>
    term < PROBED_TERMS && total >= LEAST_FREQUENCY ? kept++ : -1,
  );
  return mapColumns(sample, targets, kept);
}
