import { z } from 'zod';
import type { Document } from '../../entities/document.js';
import { JobStatus } from '../../entities/job.js';
import { Model } from '../../entities/model.js';
import { contentOf } from '../../ingest/document.js';
import { denseMatrix } from '../../math/matrix.js';
import type { Documents } from '../../model/documents.js';
import { settingsAsInput } from '../../model/settings.js';
import type { Mixture, TopicModel } from '../../model/topic-model.js';
import { optionGroup } from '../../options.js';
import type { Score } from '../../plugins/contract.js';
import type { Trace } from '../../plugins/trace.js';
import { readArtifact } from '../../storage/artifacts.js';
import { sql } from '../../storage/sql.js';
import { Corpora } from '../corpora/corpora.js';
import { cachedFollower } from '../corpora/follower.js';
import { Jobs, requireSuccess } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { DocumentIndex, type Hit } from './document-index.js';
import { loadModel, MIXTURES_ARTIFACT, type StoredMixtures } from './stored-model.js';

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
const ON_THIS_THREAD = { threads: 1 };

export class Models extends Service {
  async named(corpus: string, name: string): Promise<Model> {
    const { id } = await this.app.use(Corpora).named(corpus);
    return this.app.use(Jobs).named(Model, { corpusId: id, name });
  }

  /** The fitted model behind an entity. */
  async load(model: Model): Promise<TopicModel> {
    requireSuccess(model);
    const { database, registry, cache } = this.app;
    return loadModel({ connection: database.pool, registry, cache }, model);
  }

  /** The model's index of documents, no older than the corpus's `revision`. */
  index(model: Model, revision: number): Promise<DocumentIndex> {
    return cachedFollower(this.app, `${model.id} mixtures`, revision, async () => {
      const fitted = await this.load(model);
      // A fit of a sample has stored too few mixtures, so its index starts before the first document.
      if (model.settings.sampleSize !== undefined) {
        const none = { positions: new Int32Array(), mixtures: denseMatrix(0, fitted.topicCount) };
        return new DocumentIndex(fitted, { corpusId: model.corpusId, revision: 0 }, none);
      }
      const stored = await readArtifact<StoredMixtures>(this.app.database.pool, model, MIXTURES_ARTIFACT);
      return new DocumentIndex(fitted, model, stored);
    });
  }

  async transform(model: Model, documents: Documents): Promise<Mixture[]> {
    return (await this.load(model)).transform(documents, ON_THIS_THREAD);
  }

  async score(model: Model, documents: Documents): Promise<Score[]> {
    return (await this.load(model)).score(documents, ON_THIS_THREAD);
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
    return { steps: await this.app.use(Jobs).steps(model), earlierStops: [] };
  }

  async similarDocuments(
    model: Model,
    revision: number,
    to: Document | string,
    first: number,
  ): Promise<Hit[]> {
    const [{ vector }] = await this.transform(model, [typeof to === 'string' ? to : contentOf(to)]);
    const other = typeof to === 'string' ? undefined : (position: number) => position !== to.position;
    return (await this.index(model, revision)).top(first, (index) => index.cosines(vector), other);
  }

  async topDocuments(model: Model, revision: number, topic: number, first: number): Promise<Hit[]> {
    return (await this.index(model, revision)).top(first, (index) => index.weights(topic));
  }

  async update(corpus: string, name: string, changes: z.output<typeof updateModelInput>): Promise<Model> {
    const model = await this.named(corpus, name);
    for (const { topic } of changes.labels) (await this.load(model)).checkTopic(topic);
    const jobs = this.app.use(Jobs);
    await jobs.rename(Model, model, changes.name ?? name);
    const labels = JSON.stringify(
      Object.fromEntries(changes.labels.map(({ topic, label }) => [topic, label])),
    );
    await this.app.database.query(
      sql`UPDATE jobs SET labels = jsonb_strip_nulls(labels || ${labels}) WHERE id = ${model.id}`,
    );
    return jobs.get(Model, model.id);
  }

  async delete(corpus: string, name: string): Promise<string> {
    return this.app.use(Jobs).deleteNamed(Model, await this.named(corpus, name));
  }
}
