import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Corpus } from '../../entities/corpus.js';
import type { Model } from '../../entities/model.js';
import type { Digest, WeightedDigest } from '../../linguistics/profile.js';
import { seededRandom } from '../../math/random.js';
import { pacer } from '../../pacer.js';
import { bytesIn } from '../../runtime/byte-cache.js';
import { documentFilter } from '../../storage/document-filter.js';
import { documentPages } from '../../storage/document-reader.js';
import { selectPositions } from '../../storage/document-selection.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { Models } from '../models/models.js';
import { Indexes } from '../search/indexes.js';
import { Service } from '../service.js';
import type { ReaderChoice } from './annotations.js';
import { Annotators } from './annotators.js';
import digestTask from './digest-task.js';
import miningTask, { type Mining } from './mining-task.js';

/** Few enough documents that other heavy queries get their turn on the threads. */
const BATCH = 500;

/** A prior gives every document a little of every topic. Below this it is no part of one. */
const MIN_WEIGHT = 0.01;

const sampleSize = z
  .int()
  .min(1)
  .max(200_000)
  .default(20_000)
  .describe(
    'Read at most this many documents. Of more, a random sample is taken, which is the same every time.',
  );

export const sampling = { filter: documentFilter.optional(), sampleSize };
export type Scope = z.output<z.ZodObject<typeof sampling>>;

interface Row {
  readonly position: number;
  readonly added_in: number;
  readonly tags: readonly string[];
  readonly date: Date | null;
}

export type ProfiledDocument = Omit<Row, 'added_in'> & WeightedDigest;

/** The digests of a corpus's documents under one choice of annotators, kept from one revision to the next. */
class DigestStore {
  readonly versions = new Map<number, { addedIn: number; digest: Digest }>();
  bytes = 0;
}

const fingerprint = (value: unknown) => createHash('sha1').update(JSON.stringify(value)).digest('base64');

/** Language analysis of whole corpora. Documents are read on the task threads. */
export class Profiles extends Service {
  private readonly annotators = this.app.use(Annotators);
  private readonly indexes = this.app.use(Indexes);
  private readonly models = this.app.use(Models);

  /** The documents in scope with their digests, each of weight 1. */
  async ofCorpus(
    corpus: Corpus,
    { filter, sampleSize, rules, annotators: names }: Scope & ReaderChoice,
    signal: AbortSignal,
  ): Promise<ProfiledDocument[]> {
    const { cache, threads } = this.app;
    const annotators = await this.annotators.ready(names);
    const key = `${corpus.id} digests ${fingerprint([annotators, rules])}`;

    return cache.get(
      `${key} ${corpus.revision} ${fingerprint([filter, sampleSize])}`,
      async () => {
        const rows = await this.select(corpus, { filter, sampleSize }, signal);
        const store = await cache.get(key, async () => new DigestStore());
        const digests = rows.map(({ position, added_in }) => {
          const known = store.versions.get(position);
          return known?.addedIn === added_in ? known.digest : undefined;
        });
        const missing = [...rows.keys()].filter((i) => !digests[i]);
        for (let from = 0; from < missing.length; from += BATCH) {
          const batch = missing.slice(from, from + BATCH);
          const positions = Int32Array.from(batch, (i) => rows[i].position);
          const order = { snapshot: snapshotOf(corpus), positions, annotators, rules };
          const fresh = await threads.run(digestTask, order, { signal });
          for (const i of batch) {
            const digest = (digests[i] = fresh.get(rows[i].position));
            if (!digest) continue;
            store.versions.set(rows[i].position, { addedIn: rows[i].added_in, digest });
            store.bytes += bytesIn(digest);
          }
          cache.set(key, store, store.bytes);
        }
        return rows.flatMap((row, i) => (digests[i] ? { ...row, digest: digests[i], weight: 1 } : []));
      },
      (documents) => 500 * documents.length,
    );
  }

  /** `documents` as each topic weights them. Under a signed model, those on its negative side are left out. */
  async ofTopics(
    documents: readonly ProfiledDocument[],
    corpus: Corpus,
    model: Model,
    topics: readonly number[],
    signal: AbortSignal,
  ): Promise<ProfiledDocument[][]> {
    const { rows } = await this.indexes.mixtures(model, corpus.revision);
    const least = (await this.models.load(model)).probabilistic ? MIN_WEIGHT : 0;
    const pace = pacer(signal);
    const weighted: ProfiledDocument[][] = [];
    for (const topic of topics) {
      const weights = rows.weights(topic);
      const members = documents.filter(({ position }) => weights[position] > least);
      weighted.push(members.map((member) => ({ ...member, weight: weights[member.position] })));
      await pace();
    }
    return weighted;
  }

  async mine(corpus: Corpus, scope: Scope, mining: Mining, first: number, signal: AbortSignal) {
    const found = await this.app.cache.get(
      `${corpus.id} ${corpus.revision} mined ${fingerprint([scope, mining])}`,
      async () => {
        const positions = Int32Array.from(
          await this.select(corpus, scope, signal),
          ({ position }) => position,
        );
        return this.app.threads.run(
          miningTask,
          { snapshot: snapshotOf(corpus), positions, ...mining },
          { signal },
        );
      },
    );
    return found.slice(0, first);
  }

  /** Each position draws one lot for good, so a corpus that grows keeps most of its sample. */
  private async select(corpus: Corpus, { filter, sampleSize }: Scope, signal: AbortSignal): Promise<Row[]> {
    const snapshot = snapshotOf(corpus);
    const pace = pacer(signal);
    let drawn: { position: number; lot: number }[] = [];
    const lowest = () => drawn.sort((a, b) => a.lot - b.lot).slice(0, sampleSize);
    for (const position of await selectPositions(this.app.store, snapshot, filter, signal)) {
      drawn.push({ position, lot: seededRandom(position)() });
      if (drawn.length > 2 * sampleSize) drawn = lowest();
      if (drawn.length % BATCH === 0) await pace();
    }
    const positions = Int32Array.from(lowest(), ({ position }) => position).sort();
    const rows: Row[] = [];
    for await (const page of documentPages<Row>(
      this.app.database.pool,
      snapshot,
      sql`added_in, tags, date`,
      positions,
    )) {
      for (const row of page) rows.push(row);
      await pace();
    }
    return rows;
  }
}
