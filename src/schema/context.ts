import DataLoader from 'dataloader';
import pLimit from 'p-limit';
import type { Corpus } from '../entities/corpus.js';
import type { Document } from '../entities/document.js';
import type { Job, JobClass } from '../entities/job.js';
import type { Model } from '../entities/model.js';
import { LatentError } from '../errors.js';
import { turn } from '../pacer.js';
import type { Caller } from '../services/access/roles.js';
import { Analytics } from '../services/analytics/analytics.js';
import type { CorpusAnalytics } from '../services/analytics/corpus-analytics.js';
import type { App } from '../services/app.js';
import { Corpora } from '../services/corpora/corpora.js';
import { Documents, type DocumentPlace } from '../services/corpora/documents.js';
import { Jobs, type JobName } from '../services/jobs.js';

/** One request's DataLoaders, through which a nested list costs a fixed number of statements. */
export class Context {
  private readonly loaders = new Map<string, DataLoader<never, unknown>>();
  /** The corpus through which each job was reached. Reading it again would cost as much as a search. */
  private readonly reachedThrough = new WeakMap<object, Corpus>();

  constructor(
    readonly app: App,
    /** Aborted when nobody waits for the answer any more. Long work takes it along, and is scheduled under it. */
    readonly signal: AbortSignal = new AbortController().signal,
    /** Who asks. A server of your own checks no keys, and has none. */
    readonly caller?: Caller,
  ) {}

  /** Loads `key` together with all others that are asked of the loader `name` before the request has to wait. */
  async load<Key, Value>(
    name: string,
    key: Key,
    batch: (keys: readonly Key[]) => Promise<(Value | Error)[]>,
  ): Promise<Value> {
    if (!this.loaders.has(name)) this.loaders.set(name, this.loaderOf(batch));
    const value = await this.loaders.get(name)!.load(key as never);
    // A batch ends the wait of many fields at once, and each may have work to do.
    await turn(this.signal);
    this.signal.throwIfAborted();
    return value as Value;
  }

  findCorpus(id: string): Promise<Corpus | undefined> {
    return this.load('corpus', id, (ids) => this.app.use(Corpora).byIds(ids));
  }

  /** The corpus that a document or job belongs to, as it is now. */
  async corpusOf(entity: { corpusId: string }): Promise<Corpus> {
    const corpus = this.reachedThrough.get(entity) ?? (await this.findCorpus(entity.corpusId));
    if (!corpus) throw new LatentError('NOT_FOUND', 'The corpus has just been deleted.');
    return corpus;
  }

  /** What a model says of its corpus as that is now. */
  async analyticsOf(model: Model): Promise<CorpusAnalytics> {
    return this.app.use(Analytics).ofCorpus(model, (await this.corpusOf(model)).revision);
  }

  findJob(id: string): Promise<Job | undefined> {
    return this.load('job', id, (ids) => this.app.use(Jobs).byIds(ids));
  }

  named<J extends Job>(entity: JobClass<J>, name: JobName): Promise<J> {
    return this.load<JobName, J>(`named ${entity.name}`, name, (names) =>
      this.app.use(Jobs).byNames(entity, names),
    );
  }

  async namedIn<J extends Job>(corpus: Corpus, entity: JobClass<J>, name: string): Promise<J> {
    const job = await this.named(entity, { corpusId: corpus.id, name });
    if (job.revision! <= corpus.revision) this.reachedThrough.set(job, corpus);
    return job;
  }

  findDocument(place: DocumentPlace): Promise<Document | undefined> {
    return this.load('document', place, (places) => this.app.use(Documents).byPlaces(places, this));
  }

  /** Gives each hit its document, and leaves out any that has been deleted meanwhile. */
  async withDocuments<Hit extends { position: number }>(
    corpusId: string,
    hits: readonly Hit[],
  ): Promise<(Hit & { document: Document })[]> {
    const documents = await Promise.all(
      hits.map(({ position }) => this.findDocument({ corpusId, position })),
    );
    return hits.flatMap((hit, i) => (documents[i] ? { ...hit, document: documents[i] } : []));
  }

  /** The documents at these positions that are still there. */
  async documentsAt(corpusId: string, positions: readonly number[]): Promise<Document[]> {
    const documents = await Promise.all(
      positions.map((position) => this.findDocument({ corpusId, position })),
    );
    return documents.filter((document) => document !== undefined);
  }

  private loaderOf<Key, Value>(batch: (keys: readonly Key[]) => Promise<(Value | Error)[]>) {
    const { signal } = this;
    // The batches of a long list take turns, so that other requests reach the database between them.
    const oneAtATime = pLimit(1);
    const unlessStopped = (keys: readonly Key[]) =>
      oneAtATime(() => {
        signal.throwIfAborted();
        return batch(keys);
      });
    return new DataLoader<Key, Value>(unlessStopped, {
      // Nothing is cached, so what follows a mutation sees what it did.
      cache: false,
      maxBatchSize: 1000,
      batchScheduleFn: (dispatch) => void turn(signal, { last: true }).then(dispatch),
    });
  }
}
