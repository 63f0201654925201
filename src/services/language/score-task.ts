import type { TaskContext } from '../../runtime/task.js';
import type { LabelledData } from '../../linguistics/training/annotator.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import { readInput } from './job-input.js';
import { loadAnnotator } from './stored-annotator.js';

/** Scores an annotator on the data that came with the evaluation `id`. */
export default async function scoreTask(
  order: { id: string; annotator: ArtifactOwner },
  context: TaskContext,
) {
  const annotator = await loadAnnotator(context, order.annotator);
  const data = await readInput<LabelledData>(context.connection, order);
  return annotator.evaluate(data, { onProgress: context.progress });
}
