import type { Model } from '../../entities/model.js';
import { SearchIndex } from '../../search/search-index.js';
import type { Connection } from '../../storage/sql.js';
import type { App } from '../app.js';
import { Follower, type Changes } from '../corpora/follower.js';
import { Models } from '../models/models.js';
import type changedDocumentsTask from './changed-documents-task.js';
import type fittedDocumentsTask from './fitted-documents-task.js';
import { readChanged } from './read-documents.js';

const FITTED_TASK = new URL('./fitted-documents-task.js', import.meta.url);
const CHANGED_TASK = new URL('./changed-documents-task.js', import.meta.url);

/** Up to this many new documents are folded in on the request thread, which is sooner than asking another. */
const FEW = 100;

/** The search index of a corpus under one model, keyed by position. It follows the corpus by fold-in. */
export class CorpusIndex extends Follower {
  private constructor(
    private readonly app: App,
    private readonly model: Model,
    readonly index: SearchIndex<number>,
  ) {
    super(model);
  }

  /** Texts are read at `revision`, since those of the fit's own revision may have been purged. */
  static async open(app: App, model: Model, revision: number): Promise<CorpusIndex> {
    const fitted = await app.use(Models).load(model);
    const snapshot = { corpusId: model.corpusId, revision };
    const { documents, centre } = await app.threads.run<typeof fittedDocumentsTask>(FITTED_TASK, {
      model,
      snapshot,
    });
    const index = await SearchIndex.open(fitted, documents, { centre, threads: app.settings.threads });
    return new CorpusIndex(app, model, index);
  }

  /** The index keeps its model alive. */
  get bytes(): number {
    return this.index.bytes + this.index.model.factors.terms.values.byteLength;
  }

  close(): void {
    this.index.close();
  }

  protected async apply({ since, snapshot, added, removed }: Changes, connection: Connection): Promise<void> {
    const { app, model, index } = this;
    const documents =
      added > FEW
        ? await app.threads.run<typeof changedDocumentsTask>(CHANGED_TASK, { model, snapshot, since })
        : await readChanged({ connection, threads: 1 }, index.model, snapshot, since);
    await index.apply(removed, documents);
  }
}
