import { TopicModel } from '../../model/topic-model.js';
import { defineTask } from '../../runtime/task.js';
import { writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { foldInCorpus } from '../models/fitted-part.js';
import { MIXTURES_ARTIFACT, MODEL_ARTIFACT } from '../models/stored-model.js';

/** Stores what a fit would have: the model, and the mixtures of the documents of its new corpus. */
export default defineTask(
  import.meta.url,
  async ({ bytes, ...order }: ArtifactOwner & Snapshot & { bytes: Uint8Array }, context) => {
    const model = TopicModel.load(bytes, context.registry);
    await writeArtifact(context.connection, order, MODEL_ARTIFACT, model.data);
    await writeArtifact(
      context.connection,
      order,
      MIXTURES_ARTIFACT,
      await foldInCorpus(context, order, model),
    );
  },
);
