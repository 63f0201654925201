import type { TaskContext } from '../../runtime/task.js';
import { openModelFile } from '../../model/model-file.js';

/** Checks a model file, and returns what its row in the database is to hold. */
export default async function inspectModelTask(bytes: Uint8Array, { registry }: TaskContext) {
  const { data, topicCount } = await openModelFile(bytes, registry);
  const { plugin, options, pipeline, stopping, seedTopics, labels, report } = data;
  return {
    settings: { plugin, options, pipeline, stopping, seedTopics },
    labels,
    result: { topicCount, report },
  };
}
