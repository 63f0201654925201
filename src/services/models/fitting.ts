import { z } from 'zod';
import { extensionBy } from '../../analytics/extension.js';
import { checkEdits, topicEdits } from '../../editing/edits.js';
import { Model, type ModelSettings } from '../../entities/model.js';
import { LatentError, quote } from '../../errors.js';
import { checkGuidance, guidedLabels } from '../../model/guidance.js';
import { refitChanges, refitInput } from '../../model/refit.js';
import { fitInput, resolveFit } from '../../model/settings.js';
import { optionGroup } from '../../options.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import { documentFilter } from '../../storage/document-filter.js';
import { snapshotOf, type Snapshot } from '../../storage/snapshot.js';
import { Analytics } from '../analytics/analytics.js';
import { Corpora } from '../corpora/corpora.js';
import { Jobs } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { Models } from './models.js';

const corpusName = entityName.describe('The name of the corpus.');
const olderModel = z.string().describe('The older model, by its name in this corpus or by its id.');

const succession = {
  corpus: corpusName,
  model: olderModel,
  name: entityName.optional().describe("The new model's name. By default it takes over the older one's."),
};

const partOptions = {
  filter: documentFilter
    .optional()
    .describe('Fit on the documents that meet this. The others get their mixtures by fold-in.'),
  ofTopic: optionGroup('TopicReferenceInput', 'One topic of a model.', {
    model: olderModel,
    index: z.int().describe('The index of the topic.'),
  })
    .optional()
    .describe('Fit on the documents that this topic leads, to find its subtopics.'),
};

export const fitModelInput = optionGroup('FitModelInput', 'What to fit, and on which corpus.', {
  corpus: corpusName,
  name: entityName
    .optional()
    .describe(
      "The model's name, by default its plugin's. An older model gives it up once this one succeeds, with the labels of the topics that are found again.",
    ),
  ...fitInput.shape,
  ...partOptions,
  warmStart: z
    .string()
    .optional()
    .describe(
      'An older model to start from, by its name in this corpus or by its id. Its topic numbers and labels are kept, and its pipeline but for what `pipeline` changes.',
    ),
});

export const refitModelInput = optionGroup(
  'RefitModelInput',
  "How a new fit differs from an older model's. What is left out stays as it was.",
  {
    ...succession,
    ...refitChanges.shape,
    ...partOptions,
  },
);

export const editTopicsInput = optionGroup(
  'EditTopicsInput',
  "Changes to a model's topics. All numbers are the older model's.",
  {
    ...succession,
    ...topicEdits.shape,
  },
);

export const extendModelInput = optionGroup(
  'ExtendModelInput',
  'Which model to bring up to date.',
  succession,
);

const artifactsOf = ({ id, attempt }: Model): ArtifactOwner => ({ id, attempt });

/** Queues fits and edits, which read the corpus as it is now. */
export class Fitting extends Service {
  private readonly analytics = this.app.use(Analytics);
  private readonly corpora = this.app.use(Corpora);
  private readonly jobs = this.app.use(Jobs);
  private readonly models = this.app.use(Models);

  async submit({
    corpus,
    name,
    warmStart,
    filter,
    ofTopic,
    ...input
  }: z.output<typeof fitModelInput>): Promise<Model> {
    const snapshot = snapshotOf(await this.corpora.named(corpus));
    const older = warmStart === undefined ? undefined : await this.models.find(snapshot.corpusId, warmStart);
    const settings = resolveFit(input, this.app.registry, older && (await this.models.load(older)).asked);
    const part = { filter, ofTopic: await this.topicIn(snapshot, ofTopic) };
    return this.queue(snapshot, name ?? settings.plugin, { ...settings, ...part }, older);
  }

  async refit({
    corpus,
    model,
    name,
    filter,
    ofTopic,
    ...changes
  }: z.output<typeof refitModelInput>): Promise<Model> {
    const snapshot = snapshotOf(await this.corpora.named(corpus));
    const older = await this.models.find(snapshot.corpusId, model);
    const settings: ModelSettings = {
      ...resolveFit(refitInput(await this.models.load(older), changes), this.app.registry),
      filter: filter ?? older.settings.filter,
      ofTopic: (await this.topicIn(snapshot, ofTopic)) ?? older.settings.ofTopic,
      parent: older.id,
    };
    return this.queue(snapshot, name ?? older.name, settings, changes.warmStart ? older : undefined);
  }

  /** Queues a fit that takes in the documents added since a model's own, and their new subjects. */
  async extend(input: z.output<typeof extendModelInput>): Promise<Model> {
    const { id, revision } = await this.corpora.named(input.corpus);
    const older = await this.models.find(id, input.model);
    const subjects = await (await this.analytics.ofCorpus(older, revision)).emergingTopics(older.revision);
    return this.refit(refitModelInput.parse({ ...input, model: older.id, ...extensionBy(subjects) }));
  }

  async edit({ corpus, model, name, ...edits }: z.output<typeof editTopicsInput>): Promise<Model> {
    const snapshot = snapshotOf(await this.corpora.named(corpus));
    const older = await this.models.find(snapshot.corpusId, model);
    if (older.corpusId !== snapshot.corpusId)
      throw new LatentError(
        'NOT_FOUND',
        `The model ${quote(model)} is not of this corpus. Edit it in its own.`,
      );
    checkEdits(await this.models.load(older), edits);
    const settings = { ...older.settings, warmStart: undefined, parent: older.id, edits };
    return this.app.queue.submit(Model, { ...snapshot, name: name ?? older.name, settings });
  }

  private async queue(
    snapshot: Snapshot,
    name: string,
    settings: ModelSettings,
    warmStart?: Model,
  ): Promise<Model> {
    const { plugin, options, seedTopics = [] } = settings;
    const older = warmStart && (await this.models.load(warmStart));
    checkGuidance(this.app.registry.get(plugin), options.topics, seedTopics, older);
    const parent = settings.parent ?? warmStart?.id ?? (await this.holderOf(snapshot, name));
    return this.app.queue.submit(Model, {
      ...snapshot,
      name,
      settings: { ...settings, parent, warmStart: warmStart && artifactsOf(warmStart) },
      labels: guidedLabels(seedTopics, older && { topicCount: older.topicCount, labels: warmStart.labels }),
    });
  }

  /** The id of the model that a name stands for, if one has succeeded under it. */
  private async holderOf({ corpusId }: Snapshot, name: string): Promise<string | undefined> {
    const [holder] = await this.jobs.byNames(Model, [{ corpusId, name }]);
    return holder instanceof Model && holder.result ? holder.id : undefined;
  }

  private async topicIn(
    { corpusId }: Snapshot,
    topic?: { model: string; index: number },
  ): Promise<ModelSettings['ofTopic']> {
    if (!topic) return undefined;
    const model = await this.models.find(corpusId, topic.model);
    (await this.models.load(model)).checkTopic(topic.index);
    return { model: artifactsOf(model), index: topic.index };
  }
}
