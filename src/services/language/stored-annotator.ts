import { bytesIn } from '../../runtime/byte-cache.js';
import type { TaskContext } from '../../runtime/task.js';
import { TrainedAnnotator } from '../../linguistics/training/annotator.js';
import { readArtifactBytes, type ArtifactOwner } from '../../storage/artifacts.js';

export const ANNOTATOR_ARTIFACT = 'annotator';

/** Loads an annotator that has succeeded, in a task or on the request thread. */
export function loadAnnotator(
  { connection, cache }: Pick<TaskContext, 'connection' | 'cache'>,
  owner: ArtifactOwner,
): Promise<TrainedAnnotator> {
  return cache.get(
    `${owner.id} annotator`,
    async () => TrainedAnnotator.load(await readArtifactBytes(connection, owner, ANNOTATOR_ARTIFACT)),
    ({ data }) => 2 * bytesIn(data),
  );
}
