import {
  denseMatrix,
  isSparse,
  mapColumns,
  rowOf,
  type DenseMatrix,
  type Matrix,
  type SparseMatrix,
} from '../../math/matrix.js';
import { indexMixtures } from '../../model/mixture-index.js';
import type { TopicModel } from '../../model/topic-model.js';
import { pacer } from '../../pacer.js';
import type { RunContext } from '../../plugins/contract.js';
import { countTerms, type Counts } from '../../text/counter.js';

/** Documents as a model has read them, a row for each. Plain data, which an artifact can hold. */
export interface ReadDocuments<Key> {
  readonly keys: ArrayLike<Key>;
  /** Every term that passed the pipeline, those pruned from the model's vocabulary too. */
  readonly terms: readonly string[];
  readonly counts: SparseMatrix;
  readonly mixtures: Matrix;
}

/** Counts all the terms of `texts`, and folds in those that the model knows. */
export async function readTexts(
  model: TopicModel,
  texts: readonly string[],
  context: RunContext,
): Promise<Counts & { mixtures: Matrix }> {
  const { vectorizer } = model;
  const counted = await countTerms(texts, vectorizer.pipeline.analysis, context.signal);
  const targets = Int32Array.from(counted.terms, (term) => vectorizer.columnOf(term));
  const known = mapColumns(counted.matrix, targets, vectorizer.vocabulary.terms.length);
  return { ...counted, mixtures: await indexMixtures(model, vectorizer.weigh(known), context) };
}

/** Some rows of a matrix. `column` gives the new number of each of its columns. */
interface Part<M extends Matrix> {
  readonly matrix: M;
  readonly rows: readonly number[];
  readonly column?: (column: number) => number;
}

/** The chosen rows of each group of documents, one after another, with only the terms that they use. */
export async function joinDocuments<Key>(
  groups: readonly { documents: ReadDocuments<Key>; rows: readonly number[] }[],
): Promise<ReadDocuments<Key>> {
  const numbers = new Map<string, number>();
  const numberOf = (term: string) => numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
  const counts = await stackSparse(
    groups.map(({ documents: { terms, counts }, rows }) => {
      const known = new Int32Array(terms.length);
      return { matrix: counts, rows, column: (old) => (known[old] ||= numberOf(terms[old]) + 1) - 1 };
    }),
  );
  const parts = groups.map(({ documents, rows }) => ({ matrix: documents.mixtures, rows }));
  return {
    keys: ([] as Key[]).concat(...groups.map(({ documents, rows }) => rows.map((row) => documents.keys[row]))),
    terms: [...numbers.keys()],
    counts: { ...counts, columns: numbers.size },
    mixtures: await (isSparse(parts[0].matrix) ? stackSparse(parts as Part<SparseMatrix>[]) : stackDense(parts)),
  };
}

const rowCount = (parts: readonly Part<Matrix>[]) => parts.reduce((total, { rows }) => total + rows.length, 0);

async function stackSparse(parts: readonly Part<SparseMatrix>[]): Promise<SparseMatrix> {
  const room = parts.reduce((total, { matrix }) => total + matrix.indices.length, 0);
  const offsets = new Int32Array(rowCount(parts) + 1);
  const [indices, values] = [new Int32Array(room), new Float32Array(room)];
  const pace = pacer();
  let [filled, size] = [0, 0];
  for (const { matrix, rows, column } of parts) {
    for (const row of rows) {
      for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++) {
        indices[size] = column ? column(matrix.indices[i]) : matrix.indices[i];
        values[size++] = matrix.values[i];
      }
      offsets[++filled] = size;
      if (filled % 256 === 0) await pace();
    }
  }
  const { columns } = parts[0].matrix;
  return { rows: filled, columns, offsets, indices: indices.subarray(0, size), values: values.subarray(0, size) };
}

async function stackDense(parts: readonly Part<Matrix>[]): Promise<DenseMatrix> {
  const stacked = denseMatrix(rowCount(parts), parts[0].matrix.columns);
  const pace = pacer();
  let filled = 0;
  for (const { matrix, rows } of parts) {
    for (const row of rows) {
      stacked.values.set(rowOf(matrix, row), stacked.columns * filled++);
      if (filled % 256 === 0) await pace();
    }
  }
  return stacked;
}
