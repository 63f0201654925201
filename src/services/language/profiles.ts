import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Corpus } from '../../entities/corpus.js';
import type { Model } from '../../entities/model.js';
import { bytesIn } from '../../runtime/byte-cache.js';
import type { Digest, Member } from '../../linguistics/profile.js';
import { seededRandom } from '../../math/random.js';
import { indexIn } from '../../math/ranking.js';
import { pacer } from '../../pacer.js';
import { documentPages, matching, snapshotOf, type DocumentFilter } from '../../storage/document-reader.js';
import { sql } from '../../storage/sql.js';
import { Models } from '../models/models.js';
import { Service } from '../service.js';
import { Annotators, type ReaderChoice } from './annotators.js';
import type digestTask from './digest-task.js';
import type { default as miningTask, Mining } from './mining-task.js';

const DIGEST_TASK = new URL('./digest-task.js', import.meta.url);
const MINING_TASK = new URL('./mining-task.js', import.meta.url);

/** Few enough documents that other heavy queries get their turn on the threads. */
const BATCH = 500;

/** A prior gives every document a little of every topic. Below this it is no part of one. */
const MIN_WEIGHT = 0.01;

export const sampleSize = z
  .int()
  .min(1)
  .max(200_000)
  .default(20_000)
  .describe(
    'Read at most this many documents. Of more, a random sample is taken, which is the same every time.',
  );

export interface Scope {
  readonly filter?: DocumentFilter;
  readonly sample: number;
}

interface Row {
  readonly position: number;
  readonly added_in: number;
  readonly tags: readonly string[];
  readonly date: Date | null;
}

export type ProfiledDocument = Omit<Row, 'added_in'> & Member;

/** The digests of a corpus's documents under one choice of annotators, kept from one revision to the next. */
class DigestStore {
  readonly versions = new Map<number, { addedIn: number; digest: Digest }>();
  bytes = 0;
}

const fingerprint = (value: unknown) => createHash('sha1').update(JSON.stringify(value)).digest('base64');

/** Language analysis of whole corpora. Documents are read on the task threads. */
export class Profiles extends Service {
  /** The documents in scope with their digests, each of weight 1. */
  async ofCorpus(
    corpus: Corpus,
    { filter, sample, rules, annotators: names }: Scope & ReaderChoice,
  ): Promise<ProfiledDocument[]> {
    const { cache, threads } = this.app;
    const annotators = (await this.app.use(Annotators).ready(names)).map(({ id, attempt }) => ({
      id,
      attempt,
    }));
    const key = `${corpus.id} digests ${fingerprint([annotators, rules])}`;

    return cache.get(
      `${key} ${corpus.revision} ${fingerprint([filter, sample])}`,
      async () => {
        const rows = await this.select(corpus, { filter, sample });
        const store = await cache.get(key, async () => new DigestStore());
        const digests = rows.map(({ position, added_in }) => {
          const known = store.versions.get(position);
          return known?.addedIn === added_in ? known.digest : undefined;
        });
        const missing = [...rows.keys()].filter((i) => !digests[i]);
        for (let from = 0; from < missing.length; from += BATCH) {
          const batch = missing.slice(from, from + BATCH);
          const order = {
            ...snapshotOf(corpus),
            positions: batch.map((i) => rows[i].position),
            annotators,
            rules,
          };
          const fresh = await threads.run<typeof digestTask>(DIGEST_TASK, order);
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
  ): Promise<ProfiledDocument[][]> {
    const { segments } = await this.app.use(Models).index(model, corpus.revision);
    const least = (await this.app.use(Models).load(model)).probabilistic ? MIN_WEIGHT : 0;
    const [pace, weighted] = [pacer(), [] as ProfiledDocument[][]];
    for (const topic of topics) {
      const members: ProfiledDocument[] = [];
      for (const { positions, index, gone } of segments) {
        const weights = index.weights(topic);
        for (const { position, tags, date, digest } of documents) {
          const row = indexIn(positions, position);
          if (row >= 0 && !gone[row] && weights[row] > least)
            members.push({ position, tags, date, digest, weight: weights[row] });
        }
      }
      weighted.push(members);
      await pace();
    }
    return weighted;
  }

  async mine(corpus: Corpus, scope: Scope, mining: Mining, first: number) {
    const found = await this.app.cache.get(
      `${corpus.id} ${corpus.revision} mined ${fingerprint([scope, mining])}`,
      async () => {
        const positions = (await this.select(corpus, scope)).map(({ position }) => position);
        return this.app.threads.run<typeof miningTask>(MINING_TASK, {
          ...snapshotOf(corpus),
          positions,
          ...mining,
        });
      },
    );
    return found.slice(0, first);
  }

  /** Each position draws one lot for good, so a corpus that grows keeps most of its sample. */
  private async select(corpus: Corpus, { filter, sample }: Scope): Promise<Row[]> {
    let drawn: (Row & { lot: number })[] = [];
    const lowest = () => drawn.sort((a, b) => a.lot - b.lot).slice(0, sample);
    const columns = sql`added_in, tags, date`;
    for await (const page of documentPages<Row>(
      this.app.database.pool,
      snapshotOf(corpus),
      columns,
      matching(filter),
    )) {
      for (const row of page) drawn.push({ ...row, lot: seededRandom(row.position)() });
      if (drawn.length > 2 * sample) drawn = lowest();
    }
    return lowest().sort((a, b) => a.position - b.position);
  }
}
