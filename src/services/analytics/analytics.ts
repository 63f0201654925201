import pLimit from 'p-limit';
import { Answers } from '../../analytics/answers.js';
import { Collection } from '../../analytics/collection.js';
import { compareModels, type Comparison } from '../../analytics/comparison.js';
import { TopicAnalytics } from '../../analytics/topic-analytics.js';
import type { Corpus } from '../../entities/corpus.js';
import type { Model } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import { evaluationOptions } from '../../evaluation/metrics.js';
import { snapshotOf } from '../../storage/snapshot.js';
import topicsEvaluation from '../evaluations/topics.job.js';
import { Models } from '../models/models.js';
import type { LoadedModel } from '../models/stored-model.js';
import { Indexes } from '../search/indexes.js';
import { Service } from '../service.js';
import { CorpusAnalytics } from './corpus-analytics.js';
import { StoredSource } from './stored-source.js';

/** A query waits for the fits that stability needs only up to this many documents. */
const MAX_REFITTED_DOCUMENTS = 100_000;

export class Analytics extends Service {
  private readonly indexes = this.app.use(Indexes);
  private readonly models = this.app.use(Models);
  private readonly cache = this.app.cache;
  private readonly turns = pLimit(1);

  async ofTopics(model: Model): Promise<TopicAnalytics> {
    return TopicAnalytics.of(await this.models.load(model), this.answersUnder(`${model.id} topics`));
  }

  /** What a model says of its corpus, at `revision` or a later one. */
  async ofCorpus(model: Model, revision: number): Promise<CorpusAnalytics> {
    const { model: fitted, shares } = await this.ofTopics(model);
    const { rows: mixtures, revision: reached } = await this.indexes.mixtures(model, revision);
    const snapshot = { corpusId: model.corpusId, revision: reached };
    const key = `${model.id} answers`;
    // The answers' keys start like this entry's, so they go with it when another revision is loaded.
    await this.cache.atRevision(key, reached, async () => snapshot);
    const answers = this.answersUnder(`${key} at ${reached}`);
    const source = new StoredSource(this.app.store, snapshot, fitted, mixtures.rows);
    return new CorpusAnalytics(
      { model, fitted },
      new Collection(fitted, shares, mixtures, source, answers),
      source,
    );
  }

  private answersUnder(prefix: string): Answers {
    return new Answers((key, work, sizeOf) => this.cache.get(`${prefix} ${key}`, work, sizeOf), this.turns);
  }

  /** Each topic's score under a metric, as an evaluation with the default options would give it. */
  topicScores(model: Model, corpus: Corpus, metric: 'NPMI' | 'STABILITY'): Promise<(number | null)[]> {
    return this.cache.atRevision(`${model.id} ${metric}`, corpus.revision, async () => {
      if (metric === 'STABILITY' && corpus.documentCount > MAX_REFITTED_DOCUMENTS) {
        throw new LatentError(
          'LIMIT_EXCEEDED',
          `Stability needs two more fits, and a query waits for those of at most ${MAX_REFITTED_DOCUMENTS} documents. Run the mutation evaluate with the metric STABILITY.`,
        );
      }
      const options = evaluationOptions.parse({ metrics: [metric] });
      const order = { id: model.id, subject: model, snapshot: snapshotOf(corpus), options };
      const scores = await this.app.threads.run(topicsEvaluation, order);
      if (scores[0].value === null) throw new LatentError('NOT_APPLICABLE', scores[0].note!);
      return scores.filter(({ topic }) => topic !== undefined).map(({ value }) => value);
    });
  }

  compare(ours: LoadedModel, theirs: LoadedModel): Promise<Comparison> {
    return this.cache.get(`${ours.model.id} against ${theirs.model.id}`, () =>
      compareModels(ours.fitted, theirs.fitted),
    );
  }
}
