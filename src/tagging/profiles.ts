import { rowVector, transpose, type SparseMatrix } from '../math/matrix.js';
import { range } from '../math/row-blocks.js';
import { buildRows } from '../math/sparse-builder.js';
import type { ExampleTable } from './examples.js';
import { fitLinearScores, type LinearRun, type LinearScores } from './linear.js';
import { prunedProduct, SparseSums } from './sparse-sums.js';

/** What a fit learns about each tag. */
export interface TagProfiles {
  readonly linear: LinearScores;
  /** Terms × tags: the mean direction of each tag's documents, pruned. */
  readonly centroids: SparseMatrix;
  /** Tags × topics: the same in topic space. */
  readonly topics: SparseMatrix;
  /** Tags × tags: how many documents have both. A row's largest entry is its own tag's count. */
  readonly companions: SparseMatrix;
  /** How many documents contain each tag's whole name, and how many of those have the tag. */
  readonly named: Int32Array;
  readonly namedAndTagged: Int32Array;
}

const CENTROID_TERMS = 200;
const TAGS_PER_TERM = 96;
const CENTROID_TOPICS = 32;
const COMPANIONS = 24;
/** Each document is a hard negative for the tags that it most resembles: as many as make about this many entries in all. */
const LOOKALIKE_ENTRIES = 4e7;
const MIN_LOOKALIKES = 16;
const MAX_LOOKALIKES = 200;
/** Leaving out a smaller share of the documents changes the tags' means too little to work them out again. */
const NEGLIGIBLE_CUT = 0.01;

/** Tags × documents, without the documents that are `left` out. */
export function membersOf(tags: SparseMatrix, left: ReadonlySet<number>): SparseMatrix {
  const kept = buildRows(tags.rows, tags.columns, (builder, row) => {
    if (!left.has(row)) for (const tag of rowVector(tags, row).indices) builder.add(tag, 1);
  });
  return transpose(kept);
}

/**
 * Learns the `trial` profiles from all examples but those `left` out, and the `final` ones from all. `names` holds the
 * columns of each tag's name.
 */
export async function fitProfiles(
  { vectors, topics, tags }: ExampleTable,
  names: readonly (readonly number[])[],
  left: ReadonlySet<number>,
  {
    pace,
    onShare,
    ...run
  }: Omit<LinearRun, 'onTag'> & { pace(): Promise<void>; onShare(share: number): void },
): Promise<Record<'trial' | 'final', TagProfiles>> {
  async function describeTags(without: ReadonlySet<number>): Promise<Omit<TagProfiles, 'linear'>> {
    const members = membersOf(tags, without);
    const rows = range(tags.rows).filter((row) => !without.has(row));
    const byTag = await prunedProduct(members, vectors, { kept: CENTROID_TERMS, unit: true }, pace);
    return {
      centroids: strongestInRows(transpose(byTag), TAGS_PER_TERM),
      topics: await prunedProduct(members, topics, { kept: CENTROID_TOPICS, unit: true }, pace),
      companions: await prunedProduct(members, tags, { kept: COMPANIONS }, pace),
      ...(await countNamings(vectors, tags, rows, names, pace)),
    };
  }

  const trial = await describeTags(left);
  const final = left.size > NEGLIGIBLE_CUT * tags.rows ? await describeTags(new Set()) : trial;
  const kept = Math.min(
    MAX_LOOKALIKES,
    Math.max(MIN_LOOKALIKES, Math.round(LOOKALIKE_ENTRIES / vectors.values.length)),
  );
  const lookalikes = transpose(await prunedProduct(vectors, final.centroids, { kept }, pace));
  const onTag = (tag: number) => {
    onShare((tag + 1) / tags.columns);
    return pace();
  };
  const linear = await fitLinearScores(
    { vectors, members: transpose(tags), lookalikes, left },
    { ...run, onTag },
  );
  return { trial: { ...trial, linear: linear.trial }, final: { ...final, linear: linear.final } };
}

function strongestInRows(matrix: SparseMatrix, count: number): SparseMatrix {
  const sums = new SparseSums();
  return buildRows(matrix.rows, matrix.columns, (builder, row) => {
    sums.reset(matrix.columns).addRow(matrix, row, 1);
    for (const column of sums.top(count)) builder.add(column, sums.get(column));
  });
}

async function countNamings(
  vectors: SparseMatrix,
  tags: SparseMatrix,
  rows: Int32Array,
  names: readonly (readonly number[])[],
  pace: () => Promise<void>,
): Promise<Pick<TagProfiles, 'named' | 'namedAndTagged'>> {
  // Columns run from frequent to rare, so a name is looked for only where its last column occurs.
  const byRarest = new Array<number[] | undefined>(vectors.columns).fill(undefined);
  names.forEach((columns, tag) => {
    if (columns.length > 0 && !columns.includes(-1)) (byRarest[Math.max(...columns)] ??= []).push(tag);
  });
  const named = new Int32Array(names.length);
  const namedAndTagged = new Int32Array(names.length);
  const lastRow = new Int32Array(vectors.columns).fill(-1);
  for (const row of rows) {
    const { indices } = rowVector(vectors, row);
    for (const column of indices) lastRow[column] = row;
    for (const column of indices) {
      for (const tag of byRarest[column] ?? []) {
        if (!names[tag].every((part) => lastRow[part] === row)) continue;
        named[tag]++;
        if (rowVector(tags, row).indices.includes(tag)) namedAndTagged[tag]++;
      }
    }
    if (row % 1024 === 0) await pace();
  }
  return { named, namedAndTagged };
}
