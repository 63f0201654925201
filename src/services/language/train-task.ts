import type { AnnotatorResult } from '../../entities/annotator.js';
import type { TaskContext } from '../../runtime/task.js';
import { trainAnnotator, type TrainingInput } from '../../linguistics/training/annotator.js';
import { writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import { readInput } from './job-input.js';
import { ANNOTATOR_ARTIFACT } from './stored-annotator.js';

export default async function trainTask(
  job: ArtifactOwner,
  { connection, progress }: TaskContext,
): Promise<AnnotatorResult> {
  const input = await readInput<TrainingInput>(connection, job);
  const { data, exampleCount, labels } = await trainAnnotator(input, {
    onProgress: (share) => progress(0.95 * share),
  });
  await writeArtifact(connection, job, ANNOTATOR_ARTIFACT, data);
  return { exampleCount, labels };
}
