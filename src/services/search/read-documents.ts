/** Reads what the indexes hold of a corpus's documents, in a task or, for a small change, on the request thread. */
import { range } from '../../math/row-blocks.js';
import type { ModelDocument } from '../../model/documents.js';
import type { TaskContext } from '../../runtime/task.js';
import type { ReadDocuments } from '../../search/documents.js';
import { readArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import { documentPages, visibleIn, type Snapshot } from '../../storage/document-reader.js';
import { query, sql } from '../../storage/sql.js';
import type { MixtureFields } from '../../vectors/mixture-index.js';
import { PointReader } from '../../vectors/points.js';
import { joinRows, type Rows } from '../../vectors/rows.js';
import { corpusCounts } from '../corpora/corpus-counts.js';
import { changesBetween } from './follower.js';
import { loadModel, MIXTURES_ARTIFACT, type StoredMixtures } from '../models/stored-model.js';

export type Reading = Pick<TaskContext, 'connection' | 'registry' | 'cache' | 'threads'>;

/** A model, and the revision of its corpus to read. */
export interface ReadOrder {
  readonly model: ArtifactOwner & Snapshot;
  readonly snapshot: Snapshot;
}

/** Folds in the documents of a snapshot that were added or changed after the revision `since`. */
export async function readChanged(
  reading: Reading,
  { model, snapshot }: ReadOrder,
  since: number,
): Promise<ReadDocuments<number>> {
  const fitted = await loadModel(reading, model);
  const columns = fitted.needs('metadata') ? sql`title, text, metadata` : sql`title, text`;
  const keys: number[] = [];
  async function* pages() {
    type Row = Exclude<ModelDocument, string>;
    for await (const page of documentPages<Row>(
      reading.connection,
      snapshot,
      columns,
      sql`added_in > ${since}`,
    )) {
      for (const { position } of page) keys.push(position);
      yield page;
    }
  }
  const { counts, mixtures } = await fitted.foldIn(pages(), { threads: reading.threads });
  return { keys, terms: counts.terms, fields: { keywords: counts.matrix, mixtures } };
}

/** The mixtures of all the documents of a snapshot: those stored with the fit, and the others by fold-in. */
export async function readMixtures(reading: Reading, order: ReadOrder): Promise<Rows<number, MixtureFields>> {
  const { connection } = reading;
  const { model, snapshot } = order;
  const { positions, mixtures } = await readArtifact<StoredMixtures>(connection, model, MIXTURES_ARTIFACT);
  const [{ count }] = await query<{ count: number }>(
    connection,
    sql`SELECT count(*)::integer FROM documents WHERE ${visibleIn(model)}`,
  );
  // An experiment may have fitted the model to a sample, and stored no other mixtures.
  const since = positions.length < count ? 0 : model.revision;
  const source = { keys: positions, fields: { mixtures } };
  if (since === snapshot.revision) return source;
  const removed = new Set((await changesBetween(connection, since, snapshot)).removed);
  const changed = await readChanged(reading, order, since);
  return joinRows<number, MixtureFields>([
    { source, chosen: range(positions.length).filter((row) => since > 0 && !removed.has(positions[row])) },
    { source: changed, chosen: range(changed.keys.length) },
  ]);
}

/** All that search needs. The centre is that of the fit's documents, so that it is the same whenever an index is opened. */
export async function readForSearch(context: TaskContext, order: ReadOrder) {
  const fitted = await loadModel(context, order.model);
  const reader = new PointReader(fitted);
  const { counts } = await corpusCounts(context, order.snapshot, fitted.vectorizer.pipeline.analysis);
  const { keys, fields } = await readMixtures(context, order);
  const stored = await readArtifact<StoredMixtures>(context.connection, order.model, MIXTURES_ARTIFACT);
  return {
    documents: {
      keys,
      terms: counts.terms,
      fields: { keywords: counts.matrix, mixtures: reader.trimmed(fields.mixtures) },
    },
    centre: reader.centreOf(stored.mixtures),
  };
}
