import type { z } from 'zod';
import { Model } from '../../entities/model.js';
import { fitInput, resolveFit } from '../../model/fit.js';
import { optionGroup } from '../../options.js';
import { snapshotOf } from '../../storage/document-reader.js';
import { Corpora } from '../corpora/corpora.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';

export const FIT_TASK = new URL('./fit-task.js', import.meta.url);

export const fitModelInput = optionGroup('FitModelInput', 'What to fit, and on which corpus.', {
  corpus: entityName.describe('The name of the corpus.'),
  name: entityName
    .optional()
    .describe(
      "The model's name, by default its plugin's. An older model gives it up once this one succeeds.",
    ),
  ...fitInput.shape,
});

export class Fitting extends Service {
  /** Queues a fit of the corpus as it is now. */
  async submit({ corpus, name, ...input }: z.output<typeof fitModelInput>): Promise<Model> {
    const settings = resolveFit(input, this.app.registry);
    const snapshot = snapshotOf(await this.app.use(Corpora).named(corpus));
    return this.app.queue.submit(Model, { ...snapshot, name: name ?? settings.plugin, settings });
  }
}
