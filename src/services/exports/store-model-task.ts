import type { TaskContext } from '../../runtime/task.js';
import { TopicModel } from '../../model/topic-model.js';
import { writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { MIXTURES_ARTIFACT, MODEL_ARTIFACT, type StoredMixtures } from '../models/stored-model.js';
import { weighedCorpus } from './matrix-task.js';

/** Stores what a fit would have: the model, and the mixtures of the documents of its new corpus. */
export default async function storeModelTask(
  { bytes, ...order }: ArtifactOwner & Snapshot & { bytes: Uint8Array },
  { connection, registry, threads }: TaskContext,
): Promise<void> {
  const model = TopicModel.load(bytes, registry);
  await writeArtifact(connection, order, MODEL_ARTIFACT, model.data);
  const { matrix, positions } = await weighedCorpus(connection, order, model);
  const stored: StoredMixtures = { positions, mixtures: await model.mixturesOf(matrix, { threads }) };
  await writeArtifact(connection, order, MIXTURES_ARTIFACT, stored);
}
