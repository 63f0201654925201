import type { Model } from '../../entities/model.js';
import { compareModels } from '../../analytics/comparison.js';
import { TopicAnalytics } from '../../analytics/topic-analytics.js';
import type { Segment } from '../models/document-index.js';
import { findModel } from '../models/find-model.js';
import { Models } from '../models/models.js';
import { Service } from '../service.js';
import { CorpusAnalytics } from './corpus-analytics.js';

export class Analytics extends Service {
  private readonly models = this.app.use(Models);
  /** An index has a new list of segments at each revision, so what was worked out for the last one goes with it. */
  private readonly opened = new WeakMap<readonly Segment[], CorpusAnalytics>();

  /** What a model says of its corpus, at `revision` or a later one. */
  async ofCorpus(model: Model, revision: number): Promise<CorpusAnalytics> {
    const topics = await TopicAnalytics.of(await this.models.load(model));
    const index = await this.models.index(model, revision);
    const { segments } = index;
    if (!this.opened.has(segments)) {
      const snapshot = { corpusId: model.corpusId, revision: index.revision };
      this.opened.set(segments, new CorpusAnalytics(this.app.database.pool, snapshot, topics, segments));
    }
    return this.opened.get(segments)!;
  }

  async compare(model: Model, reference: string) {
    const other = await findModel(this.app, model.corpusId, reference);
    const [ours, theirs] = await Promise.all([this.models.load(model), this.models.load(other)]);
    return {
      sides: [
        { model, fitted: ours },
        { model: other, fitted: theirs },
      ],
      comparison: await this.app.cache.get(`${model.id} against ${other.id}`, () =>
        compareModels(ours, theirs),
      ),
    };
  }
}
