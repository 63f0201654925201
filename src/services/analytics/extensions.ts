import type { z } from 'zod';
import { extensionBy } from '../../analytics/extension.js';
import type { Model } from '../../entities/model.js';
import { optionGroup } from '../../options.js';
import { Corpora } from '../corpora/corpora.js';
import { Fitting, refitModelInput } from '../models/fitting.js';
import { Models } from '../models/models.js';
import { Service } from '../service.js';
import { Analytics } from './analytics.js';

const { corpus, model, name } = refitModelInput.shape;

export const extendModelInput = optionGroup('ExtendModelInput', 'Which model to bring up to date.', {
  corpus,
  model,
  name,
});

export class Extensions extends Service {
  private readonly analytics = this.app.use(Analytics);
  private readonly corpora = this.app.use(Corpora);
  private readonly fitting = this.app.use(Fitting);
  private readonly models = this.app.use(Models);

  /** Queues a fit that takes in the documents added since a model's own, and their new subjects. */
  async submit(input: z.output<typeof extendModelInput>): Promise<Model> {
    const { id, revision } = await this.corpora.named(input.corpus);
    const older = await this.models.find(id, input.model);
    const subjects = await (await this.analytics.ofCorpus(older, revision)).emergingTopics(older.revision);
    return this.fitting.refit(refitModelInput.parse({ ...input, model: older.id, ...extensionBy(subjects) }));
  }
}
