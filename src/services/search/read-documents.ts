import { isSparse, type Matrix } from '../../math/matrix.js';
import { countCorpus } from '../../model/counting.js';
import type { TopicModel } from '../../model/topic-model.js';
import { foldInCounts, type ReadDocuments } from '../../search/documents.js';
import { PointReader } from '../../search/points.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { sql, type Connection, type Sql } from '../../storage/sql.js';
import { readTexts } from '../corpora/corpus-counts.js';

interface Reading {
  readonly connection: Connection;
  readonly threads: number;
}

/** The counts of the documents of a snapshot that meet a condition, and their positions. */
export async function countWhere(
  { connection, threads }: Reading,
  model: TopicModel,
  snapshot: Snapshot,
  condition: Sql,
) {
  const positions: number[] = [];
  const counts = await countCorpus(
    readTexts(connection, snapshot, positions, condition),
    model.data.pipeline.analysis,
    { threads },
  );
  return { counts, positions: Int32Array.from(positions) };
}

/** Counts and folds in the documents of a snapshot that were added or changed after the revision `since`. */
export async function readChanged(
  reading: Reading,
  model: TopicModel,
  snapshot: Snapshot,
  since: number,
): Promise<ReadDocuments<number>> {
  const { counts, positions } = await countWhere(reading, model, snapshot, sql`added_in > ${since}`);
  const mixtures = await foldInCounts(model, counts.terms, counts.matrix, { threads: reading.threads });
  return {
    keys: positions,
    terms: counts.terms,
    counts: counts.matrix,
    mixtures: new PointReader(model).trimmed(mixtures),
  };
}

/** A copy in shared memory, which a task can hand to the request thread without that one having to copy it. */
export function shared(documents: ReadDocuments<number>): ReadDocuments<number> {
  return { ...documents, counts: sharedMatrix(documents.counts), mixtures: sharedMatrix(documents.mixtures) };
}

function sharedMatrix<M extends Matrix>(matrix: M): M {
  const values = sharedArray(matrix.values);
  if (!isSparse(matrix)) return { ...matrix, values };
  return { ...matrix, values, offsets: sharedArray(matrix.offsets), indices: sharedArray(matrix.indices) };
}

function sharedArray<T extends Int32Array | Float32Array>(array: T): T {
  const copy = new (array.constructor as new (buffer: SharedArrayBuffer) => T)(
    new SharedArrayBuffer(array.byteLength),
  );
  copy.set(array);
  return copy;
}
