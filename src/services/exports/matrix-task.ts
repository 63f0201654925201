import type { TaskContext } from '../../runtime/task.js';
import type { SparseMatrix } from '../../math/matrix.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/document-reader.js';
import type { Connection } from '../../storage/sql.js';
import { readTexts } from '../corpora/corpus-counts.js';
import { loadModel } from '../models/stored-model.js';

/** The documents of a snapshot as a model reads and weighs them, and the position of each row's document. */
export async function weighedCorpus(connection: Connection, snapshot: Snapshot, { vectorizer }: TopicModel) {
  const positions: number[] = [];
  const { counts } = await vectorizer.count(readTexts(connection, snapshot, positions));
  return { matrix: vectorizer.weigh(counts), positions: Int32Array.from(positions) };
}

export default async function matrixTask(
  { model, snapshot }: { model: ArtifactOwner; snapshot: Snapshot },
  context: TaskContext,
): Promise<SparseMatrix> {
  return (await weighedCorpus(context.connection, snapshot, await loadModel(context, model))).matrix;
}
