import { storedMixtures } from '../../model/mixtures.js';
import { TopicModel } from '../../model/topic-model.js';
import { defineTask } from '../../runtime/task.js';
import { writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import { selectPositions } from '../../storage/document-selection.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { foldInPositions } from '../models/fitted-part.js';
import { MIXTURES_ARTIFACT, MODEL_ARTIFACT, type StoredMixtures } from '../models/stored-model.js';

/** Stores what a fit would have: the model, and the mixtures of the documents of its new corpus. */
export default defineTask(
  import.meta.url,
  async ({ bytes, ...order }: ArtifactOwner & Snapshot & { bytes: Uint8Array }, context) => {
    const model = TopicModel.load(bytes, context.registry);
    await writeArtifact(context.connection, order, MODEL_ARTIFACT, model.data);
    const positions = await selectPositions(context, order);
    const mixtures = await storedMixtures(
      foldInPositions(context, order, model, positions),
      positions.length,
      model,
    );
    await writeArtifact(context.connection, order, MIXTURES_ARTIFACT, {
      positions,
      mixtures,
    } satisfies StoredMixtures);
  },
);
