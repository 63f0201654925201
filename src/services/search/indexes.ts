import type { Model } from '../../entities/model.js';
import { topIndices } from '../../math/ranking.js';
import type { ModelDocument } from '../../model/documents.js';
import { SearchIndex } from '../../search/search-index.js';
import { MixtureIndex, type MixtureRows, type ScoredPosition } from '../../vectors/mixture-index.js';
import { Followers, type Changes } from './follower.js';
import { requireSuccess } from '../jobs.js';
import { loadModel } from '../models/stored-model.js';
import { Service } from '../service.js';
import { readChanged, type Reading } from './read-documents.js';
import readTask, { type Part, type PartOf } from './read-task.js';

/** Up to this many new documents are folded in on the request thread, which is sooner than asking another. */
const FEW = 100;

/** The indexes of a corpus under each of its models, keyed by position. They follow the corpus by fold-in, with no refit. */
export class Indexes extends Service {
  private readonly followers = this.app.use(Followers);

  /** The mixtures of the documents at the corpus's `revision` or a later one, and which revision that is. */
  async mixtures(model: Model, revision: number): Promise<{ rows: MixtureRows; revision: number }> {
    const follower = await this.followMixtures(model, revision);
    return { rows: follower.subject.rows, revision: follower.revision };
  }

  /** The documents whose topics are most like those of a text, or of a document, which is then left out itself. */
  async similar(
    model: Model,
    revision: number,
    to: ModelDocument & { position?: number },
    first: number,
  ): Promise<ScoredPosition[]> {
    const { subject: index } = await this.followMixtures(model, revision);
    const { mixtures } = await index.model.foldIn([to], { threads: 1 });
    return index
      .similar(mixtures, first + 1)
      .filter(({ position }) => position !== to.position)
      .slice(0, first);
  }

  /** The documents with the most weight on a topic. */
  async heaviest(model: Model, revision: number, topic: number, first: number): Promise<ScoredPosition[]> {
    const weights = (await this.mixtures(model, revision)).rows.weights(topic);
    return topIndices(weights, first).map((position) => ({ position, score: weights[position] }));
  }

  /** The search index, no older than the corpus's `revision`. */
  async search(model: Model, revision: number): Promise<SearchIndex<number>> {
    const follower = await this.followers.get(`${model.id} search`, revision, async () => {
      const fitted = await this.load(model);
      const { documents, centre } = await this.read('search', model, revision);
      const subject = await SearchIndex.open(fitted, documents, {
        centre,
        threads: this.app.settings.threads,
      });
      return {
        subject,
        snapshot: { corpusId: model.corpusId, revision },
        apply: async (changes: Changes) => subject.apply(changes.removed, await this.changed(model, changes)),
      };
    });
    return follower.subject;
  }

  /** It is apart from the search index, so that analytics never wait for the keywords. */
  private followMixtures(model: Model, revision: number) {
    return this.followers.get(`${model.id} mixtures`, revision, async () => {
      const subject = new MixtureIndex(await this.load(model));
      await subject.apply([], await this.read('mixtures', model, revision));
      const apply = async (changes: Changes) => {
        const { keys, fields } = await this.changed(model, changes);
        await subject.apply(changes.removed, { keys, fields: { mixtures: fields.mixtures } });
      };
      return { subject, snapshot: { corpusId: model.corpusId, revision }, apply };
    });
  }

  private get onThisThread(): Reading {
    const { database, registry, cache } = this.app;
    return { connection: database.pool, registry, cache, threads: 1 };
  }

  private load(model: Model) {
    requireSuccess(model);
    return loadModel(this.onThisThread, model);
  }

  private changed(model: Model, { since, snapshot, added }: Changes): Promise<PartOf<'changed'>> {
    return added > FEW
      ? this.read('changed', model, snapshot.revision, since)
      : readChanged(this.onThisThread, { model, snapshot }, since);
  }

  private read<Name extends Part>(part: Name, model: Model, revision: number, since = 0) {
    const order = { part, model, snapshot: { corpusId: model.corpusId, revision }, since };
    return this.app.threads.run(readTask, order) as Promise<PartOf<Name>>;
  }
}
