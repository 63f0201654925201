import type { Model, ModelResult } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import type { Matrix } from '../../math/matrix.js';
import { TopicModel } from '../../model/topic-model.js';
import { bytesIn } from '../../runtime/byte-cache.js';
import type { Store, TaskContext } from '../../runtime/task.js';
import { readArtifact, readArtifactBytes, type ArtifactOwner } from '../../storage/artifacts.js';
import { query, sql } from '../../storage/sql.js';

/** The artifact that is a model file, as `TopicModel.save` writes it. */
export const MODEL_ARTIFACT = 'model';
export const MIXTURES_ARTIFACT = 'mixtures';

/** A model's entity together with what was fitted. */
export interface LoadedModel {
  readonly model: Model;
  readonly fitted: TopicModel;
}

/** The mixtures of a corpus's documents at the time of a fit. Positions ascend. */
export interface StoredMixtures {
  readonly positions: Int32Array;
  readonly mixtures: Matrix;
}

/** Loads a model that has succeeded, in a task or on the request thread. */
export function loadModel({ connection, registry, cache }: Store, owner: ArtifactOwner): Promise<TopicModel> {
  return cache.get(
    `${owner.id} model`,
    async () => TopicModel.load(await readArtifactBytes(connection, owner, MODEL_ARTIFACT), registry),
    // A plugin may have worked out the term factors beside its state, and comparing terms makes a copy at half precision.
    ({ data, factors }) => bytesIn(data) + 1.5 * factors.terms.values.byteLength,
  );
}

export const loadMixtures = ({ connection }: Store, owner: ArtifactOwner) =>
  readArtifact<StoredMixtures>(connection, owner, MIXTURES_ARTIFACT);

/** Loads the model that a job's `option` names, which may have been deleted since the job was queued. */
export async function loadOlder(
  context: TaskContext,
  older: ArtifactOwner,
  option: string,
): Promise<TopicModel> {
  const found = await query(context.connection, sql`SELECT FROM jobs WHERE id = ${older.id}`);
  if (found.length > 0) return loadModel(context, older);
  throw new LatentError('NOT_FOUND', `The model named in ${option} has been deleted. Name another, or none.`);
}

/** What a model's row holds of it. */
export const resultOf = ({ topicCount, report, settings }: TopicModel): ModelResult => ({
  topicCount,
  report,
  settings,
});
