import { z } from 'zod';
import type { Tagger as TaggerJob } from '../../entities/tagger.js';
import { holdOut, scoreTagger, taggerScoring, type JudgedDocument } from '../../evaluation/tagging.js';
import { optionGroup } from '../../options.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { fitTaggerData } from '../../tagging/fit.js';
import { Tagger } from '../../tagging/tagger.js';
import { defineEvaluation } from '../job-kind.js';
import { entityName } from '../names.js';
import { Follower } from '../corpora/follower.js';
import { followTagger, taggerPages } from './stored-tagger.js';

export const evaluateTaggerInput = optionGroup('EvaluateTaggerInput', 'Which tagger to score, and on what.', {
  corpus: entityName.describe("The name of the tagger's corpus."),
  tagger: entityName.describe('The name or id of the tagger.'),
  testCorpus: entityName
    .optional()
    .describe(
      "Another corpus, whose tagged documents are the test. By default some of the tagger's own are held out from a second fit.",
    ),
  heldOutShare: z
    .number()
    .gt(0)
    .max(0.5)
    .default(0.15)
    .describe('The share of tagged documents to hold out, up to 10,000 of them, if there is no testCorpus.'),
  seed: z.int32().default(1).describe('Chooses the held-out documents.'),
  ...taggerScoring.shape,
});

interface TaggerTrial extends Omit<z.output<typeof evaluateTaggerInput>, 'corpus' | 'tagger' | 'testCorpus'> {
  /** The documents to test on. Without them, a share of the tagger's own corpus is held out. */
  readonly test?: Snapshot;
}

/** With this many, the standard error of a mean is 0.005 at most. */
const MAX_HELD_OUT = 10_000;

export default defineEvaluation<TaggerJob, TaggerTrial>('TAGS', import.meta.url, async (order, context) => {
  const { subject, snapshot } = order;
  const { connection, registry, threads, progress } = context;
  const { test, heldOutShare: share, seed, ...scoring } = order.options;
  const metadata = scoring.groupBy !== undefined;
  if (test) {
    const follower = new Follower(await followTagger({ ...context, threads: 1 }, subject));
    await follower.catchUp(connection, snapshot.revision);
    return scoreTagger(
      follower.subject,
      taggerPages(connection, test, { metadata, encoder: follower.subject.encoder }),
      scoring,
    );
  }

  // The tagger has seen its whole corpus, so a twin is fitted without the documents that it is tested on.
  const { settings } = subject;
  const { encoders } = registry;
  const encoder = registry.encoder(settings.encoder);
  const isHeldOut = await holdOut(taggerPages(connection, snapshot), { share, most: MAX_HELD_OUT, seed });
  const heldOut: JudgedDocument[] = [];
  async function* training() {
    for await (const page of taggerPages(connection, snapshot, { metadata, encoder })) {
      const tagged = page.filter(({ tags }) => tags?.length);
      heldOut.push(...tagged.filter(isHeldOut));
      yield tagged.filter((document) => !isHeldOut(document));
    }
  }
  const plugin = registry.get(settings.topics.plugin);
  const onProgress = (done: number) => progress(0.7 * done);
  const twin = await Tagger.open(
    await fitTaggerData(training(), settings, plugin, { threads, encoders, onProgress }),
    plugin,
    { encoders },
  );
  return scoreTagger(twin, heldOut, scoring);
});
