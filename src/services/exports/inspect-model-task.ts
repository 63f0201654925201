import { openModelFile } from '../../model/model-file.js';
import { defineTask } from '../../runtime/task.js';
import { resultOf } from '../models/stored-model.js';

/** Checks a model file, and returns what its row in the database is to hold. */
export default defineTask(import.meta.url, async (bytes: Uint8Array, { registry }) => {
  const model = await openModelFile(bytes, registry);
  return { settings: model.asked, labels: model.data.labels, result: resultOf(model) };
});
