import type { TaskContext } from '../../runtime/task.js';
import type { ReadDocuments } from '../../search/documents.js';
import { loadModel } from '../models/stored-model.js';
import type { ReadOrder } from './fitted-documents-task.js';
import { readChanged, shared } from './read-documents.js';

/** Folds in a change too large for the request thread. */
export default async function changedDocumentsTask(
  { model, snapshot, since }: ReadOrder & { since: number },
  context: TaskContext,
): Promise<ReadDocuments<number>> {
  return shared(await readChanged(context, await loadModel(context, model), snapshot, since));
}
