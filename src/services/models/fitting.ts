import { z } from 'zod';
import { Model } from '../../entities/model.js';
import { fitInput, resolveFit } from '../../model/fit.js';
import { checkGuidance, guidedLabels } from '../../model/guidance.js';
import { optionGroup } from '../../options.js';
import { snapshotOf } from '../../storage/document-reader.js';
import { Corpora } from '../corpora/corpora.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { findModel } from './find-model.js';

export const FIT_TASK = new URL('./fit-task.js', import.meta.url);

export const fitModelInput = optionGroup('FitModelInput', 'What to fit, and on which corpus.', {
  corpus: entityName.describe('The name of the corpus.'),
  name: entityName
    .optional()
    .describe(
      "The model's name, by default its plugin's. An older model gives it up once this one succeeds.",
    ),
  ...fitInput.shape,
  warmStart: z
    .string()
    .optional()
    .describe(
      'An older model to start from, by its name in this corpus or by its id. Its topic numbers and labels are kept.',
    ),
});

export class Fitting extends Service {
  /** Queues a fit of the corpus as it is now. */
  async submit({ corpus, name, warmStart, ...input }: z.output<typeof fitModelInput>): Promise<Model> {
    const settings = resolveFit(input, this.app.registry);
    const snapshot = snapshotOf(await this.app.use(Corpora).named(corpus));
    const { options, plugin, seedTopics = [] } = settings;
    const older = warmStart === undefined ? undefined : await this.startingFrom(snapshot.corpusId, warmStart);
    checkGuidance(this.app.registry.get(plugin), options.topics, seedTopics, older);
    return this.app.queue.submit(Model, {
      ...snapshot,
      name: name ?? plugin,
      settings: { ...settings, warmStart: older?.artifacts },
      labels: guidedLabels(seedTopics, older),
    });
  }

  private async startingFrom(corpusId: string, reference: string) {
    const { id, attempt, plugin, labels, result } = await findModel(this.app, corpusId, reference);
    const { probabilistic } = this.app.registry.get(plugin).capabilities;
    return { artifacts: { id, attempt }, topicCount: result!.topicCount, probabilistic, labels };
  }
}
