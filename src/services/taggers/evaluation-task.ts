import {
  holdOut,
  scoreTagger,
  type JudgedDocument,
  type TaggerScore,
  type TaggerScoring,
} from '../../evaluation/tagging.js';
import type { TaskContext } from '../../runtime/task.js';
import { fitTaggerData } from '../../tagging/fit.js';
import { Tagger } from '../../tagging/tagger.js';
import type { Snapshot } from '../../storage/document-reader.js';
import type { TaggerOrder } from './fit-task.js';
import { LiveTagger, taggerPages } from './stored-tagger.js';

export interface TaggerEvaluation extends TaggerScoring {
  /** The documents to test on. Without them, a share of the tagger's own corpus is held out. */
  readonly test?: Snapshot;
  readonly heldOutShare: number;
  readonly seed: number;
}

interface Order {
  readonly tagger: TaggerOrder;
  /** Of the tagger's corpus. */
  readonly revision: number;
  readonly options: TaggerEvaluation;
}

/** With this many, the standard error of a mean is 0.005 at most. */
const MAX_HELD_OUT = 10_000;

export default async function evaluationTask(order: Order, context: TaskContext): Promise<TaggerScore[]> {
  const { connection, registry, threads, progress } = context;
  const { test, heldOutShare: share, seed, ...scoring } = order.options;
  const metadata = scoring.groupBy !== undefined;
  if (test) {
    const live = await LiveTagger.load({ ...context, threads: 1 }, order.tagger);
    await live.catchUp(connection, order.revision);
    return scoreTagger(live.tagger, taggerPages(connection, test, { metadata }), scoring);
  }

  // The tagger has seen its whole corpus, so a twin is fitted without the documents that it is tested on.
  const { corpusId, settings } = order.tagger;
  const snapshot = { corpusId, revision: order.revision };
  const isHeldOut = await holdOut(taggerPages(connection, snapshot), { share, most: MAX_HELD_OUT, seed });
  const heldOut: JudgedDocument[] = [];
  async function* training() {
    for await (const page of taggerPages(connection, snapshot, { metadata })) {
      const tagged = page.filter(({ tags }) => tags?.length);
      heldOut.push(...tagged.filter(isHeldOut));
      yield tagged.filter((document) => !isHeldOut(document));
    }
  }
  const plugin = registry.get(settings.topics.plugin);
  const onProgress = (done: number) => progress(0.7 * done);
  const twin = await Tagger.open(
    await fitTaggerData(training(), settings, plugin, { threads, onProgress }),
    plugin,
  );
  return scoreTagger(twin, heldOut, scoring);
}
