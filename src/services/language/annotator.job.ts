import type { Annotator } from '../../entities/annotator.js';
import { trainAnnotator, type TrainingInput } from '../../linguistics/training/annotator.js';
import { writeArtifact } from '../../storage/artifacts.js';
import { defineJob } from '../job-kind.js';
import { ANNOTATOR_ARTIFACT, readInput } from './stored.js';

/** Trains an annotator on the data that came with it. */
export default defineJob<Annotator>('annotator', import.meta.url, async (job, context) => {
  const input = await readInput<TrainingInput>(context, job.id);
  const { data, exampleCount, labels } = await trainAnnotator(input, {
    onProgress: (share) => context.progress(0.95 * share),
  });
  await writeArtifact(context.connection, job, ANNOTATOR_ARTIFACT, data);
  return { exampleCount, labels };
});
