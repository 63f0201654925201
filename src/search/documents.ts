import {
  denseMatrix,
  isSparse,
  mapColumns,
  rowOf,
  type DenseMatrix,
  type Matrix,
  type SparseMatrix,
} from '../math/matrix.js';
import { countCorpus } from '../model/counting.js';
import { indexMixtures } from '../model/mixture-index.js';
import type { TopicModel } from '../model/topic-model.js';
import { pacer } from '../pacer.js';
import type { RunContext } from '../plugins/contract.js';

/** Documents as a model has read them, a row for each. Plain data, which an artifact can hold. */
export interface ReadDocuments<Key> {
  readonly keys: ArrayLike<Key>;
  /** Every term that passed the pipeline, those pruned from the model's vocabulary too. */
  readonly terms: readonly string[];
  readonly counts: SparseMatrix;
  readonly mixtures: Matrix;
}

/** Counts all the terms of documents, and folds in those that the model knows. */
export async function readDocuments<Key>(
  model: TopicModel,
  documents: readonly { key: Key; text: string }[],
  context: RunContext,
): Promise<ReadDocuments<Key>> {
  const texts = documents.map(({ text }) => text);
  const { terms, matrix } = await countCorpus(texts, model.data.pipeline.analysis, context);
  const mixtures = await foldInCounts(model, terms, matrix, context);
  return { keys: documents.map(({ key }) => key), terms, counts: matrix, mixtures };
}

/** The mixtures of documents whose columns are `terms`. A term that is null is passed over. */
export function foldInCounts(
  model: TopicModel,
  terms: readonly (string | null)[],
  counts: SparseMatrix,
  context: RunContext,
): Promise<Matrix> {
  const { vectorizer } = model;
  const targets = Int32Array.from(terms, (term) => (term === null ? -1 : vectorizer.columnOf(term)));
  const known = mapColumns(counts, targets, vectorizer.vocabulary.terms.length);
  return indexMixtures(model, vectorizer.weigh(known), context);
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
    keys: ([] as Key[]).concat(
      ...groups.map(({ documents, rows }) => rows.map((row) => documents.keys[row])),
    ),
    terms: [...numbers.keys()],
    counts: { ...counts, columns: numbers.size },
    mixtures: await stackRows(parts),
  };
}

/** Numbers come before strings. */
export function compareKeys<Key>(a: Key, b: Key): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The same documents in the order of their keys, so that ties fall alike however the documents arrived. */
export async function inKeyOrder<Key>(documents: ReadDocuments<Key>): Promise<ReadDocuments<Key>> {
  const { keys } = documents;
  let sorted = 1;
  while (sorted < keys.length && compareKeys(keys[sorted - 1], keys[sorted]) <= 0) sorted++;
  if (sorted >= keys.length) return documents;
  const rows = Array.from(keys, (_, row) => row).sort((a, b) => compareKeys(keys[a], keys[b]));
  return joinDocuments([{ documents, rows }]);
}

/** The chosen rows of matrices that are all sparse or all dense, one after another. */
export function stackRows(parts: readonly Part<Matrix>[]): Promise<Matrix> {
  return isSparse(parts[0].matrix) ? stackSparse(parts as Part<SparseMatrix>[]) : stackDense(parts);
}

const rowCount = (parts: readonly Part<Matrix>[]) =>
  parts.reduce((total, { rows }) => total + rows.length, 0);

async function stackSparse(parts: readonly Part<SparseMatrix>[]): Promise<SparseMatrix> {
  let room = 0;
  for (const { matrix, rows } of parts)
    for (const row of rows) room += matrix.offsets[row + 1] - matrix.offsets[row];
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
  return { rows: filled, columns, offsets, indices, values };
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
