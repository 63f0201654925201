import { bytesIn } from '../../runtime/byte-cache.js';
import type { TaskContext } from '../../runtime/task.js';
import type { Matrix } from '../../math/matrix.js';
import { TopicModel } from '../../model/topic-model.js';
import { readArtifactBytes, type ArtifactOwner } from '../../storage/artifacts.js';

/** The names of a model's artifacts. The first is a model file, as `TopicModel.save` writes it. */
export const [MODEL_ARTIFACT, MIXTURES_ARTIFACT] = ['model', 'mixtures'];

/** The mixtures of the documents that a model was fitted on. Positions ascend. */
export interface StoredMixtures {
  readonly positions: Int32Array;
  readonly mixtures: Matrix;
}

/** Loads a model that has succeeded, in a task or on the request thread. */
export function loadModel(
  { connection, registry, cache }: Pick<TaskContext, 'connection' | 'registry' | 'cache'>,
  owner: ArtifactOwner,
): Promise<TopicModel> {
  return cache.get(
    `${owner.id} model`,
    async () => TopicModel.load(await readArtifactBytes(connection, owner, MODEL_ARTIFACT), registry),
    // A plugin may have worked out the term factors beside its state, and comparing terms makes coarse copies.
    ({ data, factors }) => bytesIn(data) + 1.5 * factors.terms.values.byteLength,
  );
}
