import type { SparseMatrix } from '../../math/matrix.js';
import { defineTask } from '../../runtime/task.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import { selectPositions } from '../../storage/document-selection.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { documentReader } from '../models/fitted-part.js';
import { loadModel } from '../models/stored-model.js';

/** The documents of a snapshot as a model reads and weighs them. */
export default defineTask(
  import.meta.url,
  async (order: { model: ArtifactOwner; snapshot: Snapshot }, context): Promise<SparseMatrix> => {
    const model = await loadModel(context, order.model);
    const read = documentReader(context, order.snapshot, await selectPositions(context, order.snapshot));
    const { rows, columns, offsets, indices, values } = (
      await model.read(read(), { threads: context.threads, wordsOnly: true })
    ).input;
    return { rows, columns, offsets, indices, values };
  },
);
