/** Documents as an index takes them in: plain data with a row for each, which can be stored or sent to a thread. */
import type { DenseMatrix, Matrix, SparseMatrix } from '../math/matrix.js';
import { inRowBlocks } from '../math/row-blocks.js';

export type Key = string | number;

/** Some columns, each at most once, and their weights. */
export interface SparseVector {
  readonly indices: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/** A list of whole numbers for each row, such as the words of a text in their order. */
export type Sequences = Omit<SparseMatrix, 'values'>;

/** Dense rows of whole numbers from −127 to 127. */
export interface ByteRows extends Omit<DenseMatrix, 'values'> {
  readonly values: Int8Array;
}

/** One thing that is known of every document. */
export type Field = Matrix | Sequences | ByteRows;
export type Fields = Readonly<Record<string, Field>>;

export interface Rows<K extends Key, F extends Fields> {
  readonly keys: ArrayLike<K>;
  readonly fields: F;
}

/** The `chosen` rows of a source, in that order. */
export interface Choice<Source> {
  readonly source: Source;
  readonly chosen: ArrayLike<number>;
}

/** Numbers come before strings. */
export function compareKeys(a: Key, b: Key): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The entries of a vector that are not zero. */
export function sparseVector(vector: Float32Array): SparseVector {
  const indices = [...vector.keys()].filter((column) => vector[column] !== 0);
  return { indices, values: indices.map((column) => vector[column]) };
}

const startOf = (field: Field, row: number) =>
  'offsets' in field ? field.offsets[row] : row * field.columns;

/** About how much work a row is, by which long loops are cut into steps. */
export const entriesPerRow = (field: Field): number => 16 + startOf(field, field.rows) / (field.rows + 1);

/** The chosen rows in the order of their keys, so that ties fall alike however they arrived. The last of a key counts. */
export async function joinRows<K extends Key, F extends Fields>(
  choices: readonly Choice<Rows<K, F>>[],
): Promise<Rows<K, F>> {
  const keys = ([] as K[]).concat(
    ...choices.map(({ source, chosen }) => Array.from(chosen, (row) => source.keys[row])),
  );
  const fields: Record<string, Field> = {};
  for (const name of Object.keys(choices[0].source.fields))
    fields[name] = await stack(
      choices.map(({ source, chosen }) => ({ source: source.fields[name], chosen })),
    );
  return inKeyOrder({ keys, fields: fields as F });
}

/** The same rows in the order of their keys. Of several with one key, only the last stays. */
export async function inKeyOrder<K extends Key, F extends Fields>(source: Rows<K, F>): Promise<Rows<K, F>> {
  const { keys } = source;
  let sorted = 1;
  while (sorted < keys.length && compareKeys(keys[sorted - 1], keys[sorted]) < 0) sorted++;
  if (sorted >= keys.length) return source;
  const rows = Array.from(keys, (_, row) => row).sort((a, b) => compareKeys(keys[a], keys[b]));
  return joinRows([{ source, chosen: rows.filter((row, i) => keys[row] !== keys[rows[i + 1]]) }]);
}

/** The chosen rows of fields of one kind, one after another. Sparse ones may differ in their number of columns. */
async function stack(choices: readonly Choice<Field>[]): Promise<Field> {
  const rows = choices.reduce((total, { chosen }) => total + chosen.length, 0);
  const offsets = new Int32Array(rows + 1);
  let row = 0;
  for (const { source, chosen } of choices) {
    for (let i = 0; i < chosen.length; i++, row++)
      offsets[row + 1] = offsets[row] + startOf(source, chosen[i] + 1) - startOf(source, chosen[i]);
  }
  const [{ source: first }] = choices;
  const stacked = {
    rows,
    columns: Math.max(...choices.map(({ source }) => source.columns)),
    ...('offsets' in first && { offsets, indices: new Int32Array(offsets[rows]) }),
    ...('values' in first && {
      values: new (first.values instanceof Int8Array ? Int8Array : Float32Array)(offsets[rows]),
    }),
  };
  row = 0;
  for (const { source, chosen } of choices) {
    await inRowBlocks({ rows: chosen.length, columns: entriesPerRow(source) }, (from, to) => {
      for (let i = from; i < to; i++, row++) {
        const start = startOf(source, chosen[i]);
        const end = startOf(source, chosen[i] + 1);
        if ('indices' in source) stacked.indices!.set(source.indices.subarray(start, end), offsets[row]);
        if ('values' in source) stacked.values!.set(source.values.subarray(start, end), offsets[row]);
      }
    });
  }
  return stacked as Field;
}
