import type { Corpus } from '../../entities/corpus.js';
import { offsetsOf } from '../../math/matrix.js';
import { copyGroups } from '../../model/repetition.js';
import { defineTask } from '../../runtime/task.js';
import { selectPositions } from '../../storage/document-selection.js';
import { snapshotOf, type Snapshot } from '../../storage/snapshot.js';
import type { App } from '../app.js';
import { repetitionAmong } from './prepared-corpus.js';

/** A corpus's boilerplate and copies. The positions of group g are the `members` from `offsets[g]` up to the next. */
const task = defineTask(import.meta.url, async (snapshot: Snapshot, context) => {
  const positions = await selectPositions(context, snapshot);
  const repetition = await repetitionAmong(context, snapshot, positions);
  const groups = copyGroups(repetition);
  return {
    boilerplate: repetition.boilerplate,
    offsets: offsetsOf(groups.map(({ length }) => length)),
    members: Int32Array.from(groups.flat(), (row) => positions[row]),
  };
});

export default task;

/** What a corpus repeats, found once for each revision. */
export function repetitionOf({ cache, threads }: App, corpus: Corpus) {
  return cache.atRevision(`${corpus.id} repetition`, corpus.revision, () =>
    threads.run(task, snapshotOf(corpus)),
  );
}
