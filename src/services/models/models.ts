import { z } from 'zod';
import { JobStatus } from '../../entities/job.js';
import { Model } from '../../entities/model.js';
import type { ModelDocument } from '../../model/documents.js';
import { settingsAsInput } from '../../model/settings.js';
import type { Mixture, TopicModel } from '../../model/topic-model.js';
import { optionGroup } from '../../options.js';
import type { Trace } from '../../plugins/trace.js';
import { sql } from '../../storage/sql.js';
import { withStoredVectors } from '../encoders/stored-vectors.js';
import { Jobs, requireSuccess } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { loadModel, type LoadedModel } from './stored-model.js';

export const updateModelInput = optionGroup(
  'UpdateModelInput',
  'Changes to a model. What is left out stays.',
  {
    name: entityName.optional().describe('Its new name.'),
    labels: z
      .array(
        optionGroup('TopicLabelInput', 'Your own label for a topic.', {
          topic: z.int().describe('The index of the topic.'),
          label: entityName.nullable().default(null).describe('Null brings back the automatic label.'),
        }),
      )
      .default([])
      .describe('Labels to set or clear.'),
  },
);

/** Queries run on the request thread, in short slices. */
export const ON_THIS_THREAD = { threads: 1 };

export class Models extends Service {
  private readonly jobs = this.app.use(Jobs);

  /** A model that has succeeded, by its name in a corpus or by its id, which also reaches replaced and foreign ones. */
  async find(corpusId: string, reference: string): Promise<Model> {
    const [byId] = await this.jobs.byIds([reference]);
    const model = byId instanceof Model ? byId : await this.jobs.named(Model, { corpusId, name: reference });
    requireSuccess(model);
    return model;
  }

  /** The fitted model behind an entity. */
  async load(model: Model): Promise<TopicModel> {
    requireSuccess(model);
    return loadModel(this.app.store, model);
  }

  async loaded(model: Model): Promise<LoadedModel> {
    return { model, fitted: await this.load(model) };
  }

  /** The mixtures of texts, or of stored documents, which are not encoded again. */
  async transform({ fitted }: LoadedModel, documents: readonly ModelDocument[]): Promise<Mixture[]> {
    return fitted.transform(
      await withStoredVectors(this.app.database.pool, fitted, documents),
      ON_THIS_THREAD,
    );
  }

  /** The input of a fit like this one. Until it has succeeded, what depends on the corpus is open. */
  async settings(model: Model): Promise<object> {
    const { settings, result } = model;
    const { warmStart, filter, ofTopic } = settings;
    const loadable = this.app.registry.list().some(({ name }) => name === model.plugin);
    const settled = result && (result.settings ?? (loadable ? (await this.load(model)).settings : undefined));
    return {
      ...(settled ?? settingsAsInput(settings)),
      warmStart: warmStart?.id,
      filter,
      ofTopic: ofTopic && { model: ofTopic.model.id, index: ofTopic.index },
    };
  }

  /** For a fit that has not succeeded, the steps so far. */
  async trace(model: Model): Promise<Partial<Trace>> {
    if (model.status === JobStatus.SUCCEEDED) return (await this.load(model)).trace;
    return { steps: await this.jobs.steps(model), earlierStops: [] };
  }

  async update(corpus: string, name: string, changes: z.output<typeof updateModelInput>): Promise<Model> {
    const model = await this.jobs.referredTo(Model, await this.jobs.nameIn(corpus, name));
    for (const { topic } of changes.labels) (await this.load(model)).checkTopic(topic);
    await this.jobs.rename(Model, model, changes.name ?? model.name);
    const labels = JSON.stringify(
      Object.fromEntries(changes.labels.map(({ topic, label }) => [topic, label])),
    );
    await this.app.database.query(
      sql`UPDATE jobs SET labels = jsonb_strip_nulls(labels || ${labels}) WHERE id = ${model.id}`,
    );
    return this.jobs.get(Model, model.id);
  }
}
