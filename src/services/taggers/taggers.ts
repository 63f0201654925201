import type { z } from 'zod';
import type { Evaluation } from '../../entities/evaluation.js';
import { Tagger } from '../../entities/tagger.js';
import { LatentError, quote } from '../../errors.js';
import { optionGroup } from '../../options.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { resolveTagger, taggerInput } from '../../tagging/options.js';
import type { Tagger as FittedTagger } from '../../tagging/tagger.js';
import { Corpora } from '../corpora/corpora.js';
import { Followers } from '../corpora/follower.js';
import { Evaluations } from '../evaluations/evaluations.js';
import { Jobs, requireSuccess } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { followTagger } from './stored-tagger.js';
import tagsEvaluation, { type evaluateTaggerInput } from './tags.job.js';

export const fitTaggerInput = optionGroup('FitTaggerInput', 'How to fit a tagger, and on which corpus.', {
  corpus: entityName.describe('The name of the corpus. Some of its documents must have tags.'),
  name: entityName
    .default('tags')
    .describe("The tagger's name. An older one gives it up once this one succeeds."),
  ...taggerInput.shape,
});

export const updateTaggerInput = optionGroup(
  'UpdateTaggerInput',
  'Changes to a tagger. What is left out stays.',
  {
    name: entityName.optional().describe('Its new name.'),
  },
);

export class Taggers extends Service {
  private readonly corpora = this.app.use(Corpora);
  private readonly evaluations = this.app.use(Evaluations);
  private readonly followers = this.app.use(Followers);
  private readonly jobs = this.app.use(Jobs);

  /** Queues a fit of the corpus as it is now. */
  async submit({ corpus, name, ...input }: z.output<typeof fitTaggerInput>): Promise<Tagger> {
    const settings = resolveTagger(input, this.app.registry);
    const snapshot = snapshotOf(await this.corpora.named(corpus));
    return this.app.queue.submit(Tagger, { ...snapshot, name, settings });
  }

  /** The fitted tagger behind an entity, with the corpus as it is at `revision` or later. */
  async load(entity: Tagger, revision: number): Promise<FittedTagger> {
    requireSuccess(entity);
    const store = { ...this.app.store, threads: this.app.settings.threads };
    return (await this.followers.get(`${entity.id} tagger`, revision, () => followTagger(store, entity)))
      .subject;
  }

  /** Queues an evaluation on the corpora as they are now. */
  async evaluate({
    corpus,
    tagger,
    testCorpus,
    ...options
  }: z.output<typeof evaluateTaggerInput>): Promise<Evaluation> {
    if (testCorpus === corpus) {
      const remedy = 'Leave it out, and documents are held out for you.';
      throw new LatentError(
        'BAD_INPUT',
        `testCorpus is ${quote(corpus)}, which the tagger has seen. ${remedy}`,
      );
    }
    const now = async (name: string) => snapshotOf(await this.corpora.named(name));
    const subject = await this.jobs.referredTo(Tagger, await this.jobs.nameIn(corpus, tagger));
    const test = testCorpus === undefined ? undefined : await now(testCorpus);
    return this.evaluations.submit(
      tagsEvaluation,
      { ...options, test },
      { subject, snapshot: await now(corpus) },
    );
  }

  async update(corpus: string, name: string, changes: z.output<typeof updateTaggerInput>): Promise<Tagger> {
    const tagger = await this.jobs.named(Tagger, await this.jobs.nameIn(corpus, name));
    await this.jobs.rename(Tagger, tagger, changes.name ?? name);
    return this.jobs.get(Tagger, tagger.id);
  }
}
