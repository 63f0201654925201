import type { Model } from '../../entities/model.js';
import type { ModelDocument } from '../../model/documents.js';
import type { TopicModel } from '../../model/topic-model.js';
import { SearchIndex } from '../../search/search-index.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { MixtureIndex, type MixtureRows, type ScoredPosition } from '../../vectors/mixture-index.js';
import { Followers, type Changes } from '../corpora/follower.js';
import { withStoredVectors } from '../encoders/stored-vectors.js';
import { requireSuccess } from '../jobs.js';
import { loadModel } from '../models/stored-model.js';
import { Service } from '../service.js';
import { FEW, isLarge } from './kept-rows.js';
import readTask, { readers, type Part, type PartOf, type ReadOrder } from './read-documents.js';

interface Index<Rows> {
  readonly size: number;
  readonly bytes: number;
  apply(deleted: readonly number[], added: Rows): Promise<void>;
  close(): void;
}

/** The indexes of a corpus under each of its models, keyed by position. They follow the corpus by fold-in, with no refit. */
export class Indexes extends Service {
  private readonly followers = this.app.use(Followers);

  /** The mixtures of the documents at the corpus's `revision` or a later one, and which revision that is. */
  async mixtures(model: Model, revision: number): Promise<{ rows: MixtureRows; revision: number }> {
    const follower = await this.followMixtures(model, revision);
    return { rows: follower.subject.rows, revision: follower.revision };
  }

  /** The documents that are most like a text, or a document, which is then left out itself. */
  async similar(
    model: Model,
    revision: number,
    to: ModelDocument & { position?: number },
    first: number,
  ): Promise<ScoredPosition[]> {
    const found = await this.nearest(model, revision, to, first + 1);
    return found.filter(({ position }) => position !== to.position).slice(0, first);
  }

  /** An encoder's vectors are in the search index. */
  private async nearest(
    model: Model,
    revision: number,
    to: ModelDocument,
    count: number,
  ): Promise<ScoredPosition[]> {
    if (model.settings.encoder !== undefined) {
      const index = await this.search(model, revision);
      const [encoded] = await withStoredVectors(this.app.database.pool, index.model, [to]);
      return (await index.similar(encoded, count)).map(({ key, score }) => ({ position: key, score }));
    }
    const { subject: index } = await this.followMixtures(model, revision);
    return index.similar(await index.model.foldIn([to], { threads: 1 }), count);
  }

  /** The search index, no older than the corpus's `revision`. */
  async search(model: Model, revision: number): Promise<SearchIndex<number>> {
    const { threads } = this.app.settings;
    const follower = await this.follow('search', model, revision, (fitted, documents) =>
      SearchIndex.open(fitted, documents, { centre: documents.centre, threads }),
    );
    return follower.subject;
  }

  /** It is apart from the search index, so that analytics never wait for the keywords. */
  private followMixtures(model: Model, revision: number) {
    return this.follow('mixtures', model, revision, async (fitted, rows) => {
      const index = new MixtureIndex(fitted);
      await index.apply([], rows);
      return index;
    });
  }

  private follow<Name extends Part, Subject extends Index<PartOf<Name>>>(
    part: Name,
    model: Model,
    revision: number,
    build: (fitted: TopicModel, rows: PartOf<Name>) => Promise<Subject>,
  ) {
    requireSuccess(model);
    const open = async (snapshot: Snapshot) =>
      build(...(await Promise.all([loadModel(this.app.store, model), this.read(part, { model, snapshot })])));
    const apply = async ({ since, snapshot, added, removed }: Changes, index: Subject) => {
      // Opening it afresh stores what is read of the new documents, so that they are read only once.
      if (isLarge(added, index.size)) return open(snapshot);
      await index.apply(removed, await this.read(part, { model, snapshot, since }, added <= FEW));
    };
    const snapshot = { corpusId: model.corpusId, revision };
    return this.followers.get<Subject>(`${model.id} ${part}`, revision, async () => ({
      subject: await open(snapshot),
      snapshot,
      apply,
    }));
  }

  private read<Name extends Part>(part: Name, order: ReadOrder, here = false) {
    const rows = here
      ? readers[part](this.app.store, order)
      : this.app.threads.run(readTask, { part, ...order });
    return rows as Promise<PartOf<Name>>;
  }
}
