import pLimit from 'p-limit';
import type { Model } from '../../entities/model.js';
import { Answers } from '../../analytics/answers.js';
import { MixtureRows } from '../../analytics/mixture-rows.js';
import { compareModels } from '../../analytics/comparison.js';
import { TopicAnalytics } from '../../analytics/topic-analytics.js';
import { findModel } from '../models/find-model.js';
import { Models } from '../models/models.js';
import { Service } from '../service.js';
import { CorpusAnalytics } from './corpus-analytics.js';

export class Analytics extends Service {
  private readonly models = this.app.use(Models);
  private readonly cache = this.app.cache;
  private readonly turns = pLimit(1);

  async ofTopics(model: Model): Promise<TopicAnalytics> {
    return TopicAnalytics.of(await this.models.load(model), this.answersUnder(`${model.id} topics`));
  }

  /** What a model says of its corpus, at `revision` or a later one. */
  async ofCorpus(model: Model, revision: number): Promise<CorpusAnalytics> {
    const topics = await this.ofTopics(model);
    const { segments, revision: reached } = await this.models.index(model, revision);
    const snapshot = { corpusId: model.corpusId, revision: reached };
    const key = `${model.id} documents`;
    // The answers' keys start like this one, so they go with it when another revision is loaded.
    const mixtures = await this.cache.atRevision(key, reached, async () => new MixtureRows(segments));
    const answers = this.answersUnder(`${key} at ${reached}`);
    return new CorpusAnalytics(this.app.database.pool, snapshot, topics, mixtures, answers);
  }

  private answersUnder(prefix: string): Answers {
    return new Answers((key, work, sizeOf) => this.cache.get(`${prefix} ${key}`, work, sizeOf), this.turns);
  }

  async compare(model: Model, reference: string) {
    const other = await findModel(this.app, model.corpusId, reference);
    const [ours, theirs] = await Promise.all([this.models.load(model), this.models.load(other)]);
    return {
      sides: [
        { model, fitted: ours },
        { model: other, fitted: theirs },
      ],
      comparison: await this.cache.get(`${model.id} against ${other.id}`, () => compareModels(ours, theirs)),
    };
  }
}
