import { topIndices } from '../../math/ranking.js';
import { indexMixtures, MixtureIndex } from '../../model/mixture-index.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { query, sql, type Connection, type Sql } from '../../storage/sql.js';
import { readTexts } from '../corpora/corpus-counts.js';
import type { StoredMixtures } from './stored-model.js';

/** The documents that the revisions after `since` added or changed. */
export interface Segment {
  readonly since: number;
  /** Ascending. */
  readonly positions: Int32Array;
  readonly index: MixtureIndex;
  /** 1 for each row whose document has since been changed or deleted. */
  readonly gone: Uint8Array;
}

export interface Hit {
  readonly position: number;
  readonly score: number;
}

/** A trailing segment up to this size is folded in again with the next change, rather than left on its own. */
const SMALL_SEGMENT = 16;

/** The mixtures of a corpus's documents under one model. It follows the corpus by fold-in, with no refit. */
export class DocumentIndex {
  /** The first holds the documents of the fit. Later ones shrink geometrically, so there are few. */
  segments: readonly Segment[];
  private updated: Promise<void> = Promise.resolve();

  constructor(
    private readonly model: TopicModel,
    private snapshot: Snapshot,
    stored: StoredMixtures,
  ) {
    this.segments = [this.segment(0, stored)];
  }

  get revision(): number {
    return this.snapshot.revision;
  }

  get bytes(): number {
    return this.segments.reduce((total, { index }) => total + index.bytes, 0);
  }

  /** Brings the index up to `revision`, if it is behind. */
  catchUp(connection: Connection, revision: number): Promise<void> {
    const update = async () => (revision > this.revision ? this.update(connection, revision) : undefined);
    return (this.updated = this.updated.then(update, update));
  }

  /** The `count` documents that `scoresOf` rates highest, among those that `accept` allows. */
  top(
    count: number,
    scoresOf: (index: MixtureIndex) => Float32Array,
    accept?: (position: number) => boolean,
  ): Hit[] {
    const hits = this.segments.flatMap(({ positions, index, gone }) => {
      const scores = scoresOf(index);
      const rows = topIndices(scores, count, (row) => !gone[row] && (accept?.(positions[row]) ?? true));
      return rows.map((row) => ({ position: positions[row], score: scores[row] }));
    });
    return hits.sort((a, b) => b.score - a.score || a.position - b.position).slice(0, count);
  }

  private async update(connection: Connection, revision: number): Promise<void> {
    const snapshot = { corpusId: this.snapshot.corpusId, revision };
    const { added, removed } = await changesBetween(connection, this.revision, snapshot);

    const kept = [...this.segments];
    let [since, size] = [this.revision, added];
    while (size > 0 && kept.length > 1 && kept.at(-1)!.positions.length <= Math.max(size, SMALL_SEGMENT)) {
      const last = kept.pop()!;
      [since, size] = [last.since, size + last.positions.length];
    }
    const fresh = size > 0 ? [this.segment(since, await this.foldIn(connection, snapshot, since))] : [];
    for (const { positions, gone } of kept) {
      for (const position of removed) {
        const row = rowAt(positions, position);
        if (row >= 0) gone[row] = 1;
      }
    }
    [this.segments, this.snapshot] = [[...kept, ...fresh], snapshot];
  }

  private async foldIn(connection: Connection, snapshot: Snapshot, since: number): Promise<StoredMixtures> {
    const { vectorizer } = this.model;
    const positions: number[] = [];
    const { counts } = await vectorizer.count(
      readTexts(connection, snapshot, positions, sql`added_in > ${since}`),
    );
    return {
      positions: Int32Array.from(positions),
      mixtures: await indexMixtures(this.model, vectorizer.weigh(counts), { threads: 1 }),
    };
  }

  private segment(since: number, { positions, mixtures }: StoredMixtures): Segment {
    return {
      since,
      positions,
      index: new MixtureIndex(mixtures, this.model.similarityScales),
      gone: new Uint8Array(positions.length),
    };
  }
}

/** How many versions of documents the revisions after `since` have added, and the positions of those they removed. */
export async function changesBetween(
  connection: Connection,
  since: number,
  { corpusId, revision }: Snapshot,
) {
  const changed = (column: Sql) =>
    sql`FROM documents WHERE corpus_id = ${corpusId} AND ${column} BETWEEN ${since + 1} AND ${revision}`;
  const [changes] = await query<{ added: number; removed: number[] }>(
    connection,
    sql`SELECT (SELECT count(*)::integer ${changed(sql`added_in`)}) AS added, ARRAY(SELECT position ${changed(sql`removed_in`)}) AS removed`,
  );
  return changes;
}

/** Where `position` stands among ascending positions, or −1. */
export function rowAt(positions: Int32Array, position: number): number {
  let [low, high] = [0, positions.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positions[middle] < position) low = middle + 1;
    else high = middle;
  }
  return positions[low] === position ? low : -1;
}
