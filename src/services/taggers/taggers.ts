import type { z } from 'zod';
import { Tagger } from '../../entities/tagger.js';
import { optionGroup } from '../../options.js';
import type { Question } from '../../tagging/documents.js';
import { resolveTagger, taggerInput, type SuggestOptions } from '../../tagging/options.js';
import type { Suggestion } from '../../tagging/tagger.js';
import { snapshotOf } from '../../storage/document-reader.js';
import { Corpora } from '../corpora/corpora.js';
import { cachedFollower } from '../corpora/follower.js';
import { Jobs, requireSuccess } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { LiveTagger } from './stored-tagger.js';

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
  /** Queues a fit of the corpus as it is now. */
  async submit({ corpus, name, ...input }: z.output<typeof fitTaggerInput>): Promise<Tagger> {
    const settings = resolveTagger(input, this.app.registry);
    const snapshot = snapshotOf(await this.app.use(Corpora).named(corpus));
    return this.app.queue.submit(Tagger, { ...snapshot, name, settings });
  }

  async named(corpus: string, name: string): Promise<Tagger> {
    const { id } = await this.app.use(Corpora).named(corpus);
    return this.app.use(Jobs).named(Tagger, { corpusId: id, name });
  }

  /** The suggestions for each question, by the corpus as it is at `revision` or later. */
  async suggest(
    entity: Tagger,
    revision: number,
    questions: readonly Question[],
    options: SuggestOptions,
  ): Promise<Suggestion[][]> {
    requireSuccess(entity);
    const { database, registry, settings } = this.app;
    const live = await cachedFollower(this.app, `${entity.id} tagger`, revision, () =>
      LiveTagger.load({ connection: database.pool, registry, threads: settings.threads }, entity),
    );
    return live.tagger.suggestAll(questions, options);
  }

  async update(corpus: string, name: string, changes: z.output<typeof updateTaggerInput>): Promise<Tagger> {
    const [jobs, tagger] = [this.app.use(Jobs), await this.named(corpus, name)];
    await jobs.rename(Tagger, tagger, changes.name ?? name);
    return jobs.get(Tagger, tagger.id);
  }

  async delete(corpus: string, name: string): Promise<string> {
    return this.app.use(Jobs).deleteNamed(Tagger, await this.named(corpus, name));
  }
}
