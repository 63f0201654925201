import pLimit from 'p-limit';
import { Model } from '../entities/model.js';
import type { Tagger } from '../entities/tagger.js';
import { freeMemory } from '../machine.js';
import { Abandoned } from '../runtime/byte-cache.js';
import { sql } from '../storage/sql.js';
import type { Snapshot } from '../storage/snapshot.js';
import { keepText } from '../storage/text-scan.js';
import { Documents } from './corpora/documents.js';
import { Jobs } from './jobs.js';
import countTask from './models/count-task.js';
import { Service } from './service.js';
import { Taggers } from './taggers/taggers.js';
import { Indexes } from './search/indexes.js';

/** A script's next import or fit comes sooner than this, and should not have to share the cores. */
const QUIET_MS = 1000;
/** A smaller corpus is indexed in less time than anyone would notice. */
const LEAST_DOCUMENTS = 1000;
/** About what opening an index takes for a document of a hundred words. Nobody has asked for it yet, so it must fit. */
const BYTES_PER_DOCUMENT = 2000;

/** Text that nobody has asked for may take this share of the cache. */
const TEXT_SHARE = 0.1;

const worthPreparing = () =>
  sql`document_count BETWEEN ${LEAST_DOCUMENTS} AND ${Math.floor(freeMemory() / BYTES_PER_DOCUMENT)}`;

/**
 * After an import, a job or a start, indexes the corpus for its latest model and tagger and reads its text for filters, so
 * that the first query need not. After a large import into a corpus that has neither, it counts the terms for the first fit.
 */
export class Preparation extends Service {
  private readonly documents = this.app.use(Documents);
  private readonly indexes = this.app.use(Indexes);
  private readonly jobs = this.app.use(Jobs);
  private readonly taggers = this.app.use(Taggers);
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly inTurn = pLimit(1);
  private unasked = new AbortController();
  private stopped = false;

  start(): void {
    this.documents.events.on('published', (snapshot, { added, updated }) => {
      this.makeWay();
      const { signal } = this.unasked;
      this.whenQuiet(snapshot.corpusId, async () => {
        if (added + updated < LEAST_DOCUMENTS) return this.prepare(snapshot.corpusId);
        await this.count(snapshot, signal);
        await this.prepareWithText(snapshot.corpusId);
      });
    });
    this.app.events.on('event', (id, event) => {
      if (event === 'progress') this.makeWay();
      if (event === 'ended') this.whenQuiet(id, () => this.prepareWithText(id));
    });
    // A command's own server ends before anyone would search it.
    if (!this.app.settings.yieldJobs) this.whenQuiet('start', () => this.resume());
  }

  /** What is under way ends with the app's threads. */
  stop(): void {
    this.stopped = true;
    this.timers.forEach(clearTimeout);
    this.makeWay();
  }

  /** Indexes the corpus that has this id, or a job with it. While that has work waiting, the end of that work will. */
  async prepare(id: string): Promise<void> {
    const snapshot = await this.idleCorpus(id);
    if (!snapshot) return;
    const latest = await this.app.database.query<{ id: string }>(
      sql`SELECT DISTINCT ON (kind) id FROM jobs
        WHERE corpus_id = ${snapshot.corpusId} AND kind IN ('model', 'tagger') AND status = 'SUCCEEDED' AND parent_id IS NULL
        ORDER BY kind, sequence DESC`,
    );
    for (const job of await this.jobs.byIds(latest.map(({ id }) => id))) {
      if (job instanceof Model) await this.indexes.search(job, snapshot.revision);
      else if (job) await this.taggers.load(job as Tagger, snapshot.revision);
    }
  }

  /** After a start, prepares the corpus whose kept indexes were read last. */
  private async resume(): Promise<void> {
    const [latest] = await this.app.database.query<{ corpus_id: string }>(
      sql`SELECT corpus_id FROM derived ORDER BY used_at DESC LIMIT 1`,
    );
    if (latest) await this.prepareWithText(latest.corpus_id);
  }

  private async prepareWithText(id: string): Promise<void> {
    const { signal } = this.unasked;
    await this.prepare(id);
    const snapshot = await this.idleCorpus(id);
    const bytes = TEXT_SHARE * this.app.settings.cacheMegabytes * 2 ** 20;
    if (snapshot) await keepText(this.app.store, snapshot, { bytes, signal });
  }

  private async idleCorpus(id: string): Promise<Snapshot | undefined> {
    const [snapshot] = await this.app.database.query<Snapshot>(
      sql`SELECT id AS "corpusId", revision FROM corpora
        WHERE id = coalesce((SELECT corpus_id FROM jobs WHERE id = ${id}), ${id}) AND ${worthPreparing()}
          AND NOT EXISTS (SELECT FROM jobs WHERE corpus_id = corpora.id AND status IN ('QUEUED', 'RUNNING'))`,
    );
    return snapshot;
  }

  private async count(snapshot: Snapshot, signal: AbortSignal): Promise<void> {
    const [unused] = await this.app.database.query(
      sql`SELECT FROM corpora WHERE id = ${snapshot.corpusId} AND ${worthPreparing()}
          AND NOT EXISTS (SELECT FROM jobs WHERE corpus_id = corpora.id AND kind IN ('model', 'tagger'))`,
    );
    if (!unused || !this.app.worker) return;
    await this.app.threads.run(countTask, snapshot, { signal });
  }

  /** Nobody has asked for the counts or the text, so they give way to any job or write. */
  private makeWay(): void {
    this.unasked.abort(new Abandoned('UNAVAILABLE', 'Other work came first.'));
    this.unasked = new AbortController();
  }

  private whenQuiet(id: string, work: () => Promise<void>): void {
    const run = async () => {
      // What someone is waiting for comes first.
      await this.app.cache.settled();
      if (!this.stopped) await work();
    };
    const report = (err: unknown) => {
      if (!this.stopped && !(err instanceof Abandoned))
        this.app.log.warn({ err }, 'Indexing in the background failed. The next query will try again.');
    };
    clearTimeout(this.timers.get(id));
    const timer = setTimeout(() => {
      this.timers.delete(id);
      this.inTurn(run).catch(report);
    }, QUIET_MS);
    this.timers.set(id, timer.unref());
  }
}
