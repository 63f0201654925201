import { defineTask } from '../../runtime/task.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { resolvePipeline } from '../../text/pipeline.js';
import { preparedCorpus } from './prepared-corpus.js';

/** Counts a corpus as a default fit would, which then finds the counts kept. */
export default defineTask(import.meta.url, async (snapshot: Snapshot, context) => {
  await preparedCorpus(context, snapshot, { pipeline: resolvePipeline({}) });
});
