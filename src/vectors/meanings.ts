/**
 * An encoder's vectors in the index, at a byte a coordinate. A scan estimates every cosine from the signs alone, and
 * then works out those that may matter.
 */
import { offsetsOf, type DenseMatrix } from '../math/matrix.js';
import type { ByteRows, Fields, Key } from './rows.js';
import { signBytes } from './signs.js';
import type { Layout } from './table.js';
import type { Found, Limits, VectorIndex } from './vector-index.js';

export type MeaningFields = { readonly meanings?: ByteRows };

/** The cosines of this many of the best estimates are worked out. `npm run bench -- encoders` measures what it misses. */
const CHECKED = 2000;

/** Each row is scaled to fill its bytes, since only its direction counts. */
export function toBytes({ rows, columns, values }: DenseMatrix): ByteRows {
  const bytes = new Int8Array(values.length);
  for (let start = 0; start < values.length; start += columns) {
    let largest = 0;
    for (let i = start; i < start + columns; i++) largest = Math.max(largest, Math.abs(values[i]));
    for (let i = start; i < start + columns; i++) bytes[i] = Math.floor((127 * values[i]) / largest + 0.5);
  }
  return { rows, columns, values: bytes };
}

/** The rows of several pages of bytes, one after another. */
export function stackBytes(pages: readonly ByteRows[], columns: number): ByteRows {
  const starts = offsetsOf(pages.map(({ rows }) => rows));
  const values = new Int8Array(starts[pages.length] * columns);
  pages.forEach((page, place) => values.set(page.values, starts[place] * columns));
  return { rows: starts[pages.length], columns, values };
}

/** Adds `weight` times a row's unit vector to `target`. It returns whether the row has one. */
export function addMeaning(
  { columns, values }: ByteRows,
  row: number,
  weight: number,
  target: Float32Array,
): boolean {
  const start = row * columns;
  let square = 0;
  for (let i = start; i < start + columns; i++) square += values[i] * values[i];
  if (square === 0) return false;
  const scale = weight / Math.sqrt(square);
  for (let k = 0; k < columns; k++) target[k] += scale * values[start + k];
  return true;
}

/** The product of a row's unit vector with `query`, or NaN if it has none. */
export function meaningProduct({ columns, values }: ByteRows, row: number, query: Float32Array): number {
  let product = 0;
  let square = 0;
  for (let k = 0, i = row * columns; k < columns; k++, i++) {
    product += values[i] * query[k];
    square += values[i] * values[i];
  }
  return product / Math.sqrt(square);
}

/** `centre` should be near the mean of the vectors, so that their signs around it tell the most. */
export const meaningLayout =
  (centre: Float32Array): Layout<ByteRows> =>
  (stored, from, to) => {
    const { columns } = stored;
    const width = signBytes(columns);
    const signs = new Uint8Array((to - from) * width);
    const alongCentre = new Float32Array(to - from);
    const vector = new Float32Array(columns);
    const constants = alongCentre.map((_, i) => {
      if (!addMeaning(stored, from + i, 1, vector.fill(0))) return Infinity;
      let along = 0;
      let size = 0;
      for (let k = 0; k < columns; k++) {
        const offset = vector[k] - centre[k];
        signs[i * width + (k >> 3)] |= Number(offset > 0) << (k & 7);
        along += vector[k] * centre[k];
        size += Math.abs(offset);
      }
      alongCentre[i] = along;
      return size / columns;
    });
    return { vectors: { centre, signs, alongCentre }, constants };
  };

/** After a scan of the signs, works out the cosines of the best documents that `accept` allows, and of any `rivals`. */
export function refineMeanings<K extends Key, F extends Fields & MeaningFields>(
  index: VectorIndex<K, F>,
  query: Float32Array,
  {
    rivals = [],
    accept,
    checked = CHECKED,
  }: Pick<Limits<K>, 'accept'> & { checked?: number; rivals?: readonly Found<K, F>[] } = {},
): void {
  for (const { segment, row } of [...index.best('meanings', checked, { accept }), ...rivals])
    segment.tables.meanings.scores[row] = meaningProduct(segment.fields.meanings!, row, query);
  for (const { tables } of index.segments) tables.meanings.scoresChanged();
}
