import type { TaskContext } from '../../runtime/task.js';
import { indexIn } from '../../math/ranking.js';
import { foldInCounts, stackRows, type ReadDocuments } from '../../search/documents.js';
import { PointReader } from '../../search/points.js';
import { readArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { sql } from '../../storage/sql.js';
import { corpusCounts } from '../corpora/corpus-counts.js';
import { loadModel, MIXTURES_ARTIFACT, type StoredMixtures } from '../models/stored-model.js';
import { countWhere, shared } from './read-documents.js';

/** A model, and the revision of its corpus to read. */
export interface ReadOrder {
  readonly model: ArtifactOwner & Snapshot;
  readonly snapshot: Snapshot;
}

/**
 * The documents of a fit that the snapshot still has unchanged, with the mixtures stored then. The centre is that
 * of all the fit's documents, so that it is the same whenever an index is opened.
 */
export default async function fittedDocumentsTask(
  { model, snapshot }: ReadOrder,
  context: TaskContext,
): Promise<{ documents: ReadDocuments<number>; centre: Float32Array }> {
  const fitted = await loadModel(context, model);
  const stored = await readArtifact<StoredMixtures>(context.connection, model, MIXTURES_ARTIFACT);
  const reader = new PointReader(fitted);
  const matrix = reader.trimmed(stored.mixtures);
  const { counts, positions } =
    snapshot.revision === model.revision
      ? await corpusCounts(context, snapshot, fitted.vectorizer.pipeline.analysis)
      : await countWhere(context, fitted, snapshot, sql`added_in <= ${model.revision}`);
  const rows = Array.from(positions, (position) => indexIn(stored.positions, position));
  let mixtures = matrix;
  // An experiment may have fitted the model to a sample, and stored no other mixtures.
  if (rows.includes(-1))
    mixtures = reader.trimmed(
      await foldInCounts(fitted, counts.terms, counts.matrix, { threads: context.threads }),
    );
  else if (rows.length < matrix.rows) mixtures = await stackRows([{ matrix, rows }]);
  return {
    documents: shared({ keys: positions, terms: counts.terms, counts: counts.matrix, mixtures }),
    centre: reader.centreOf(matrix),
  };
}
