import { indexIn, topIndices } from '../../math/ranking.js';
import { indexMixtures, MixtureIndex } from '../../model/mixture-index.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { sql, type Connection } from '../../storage/sql.js';
import { readTexts } from '../corpora/corpus-counts.js';
import { Follower, type Changes } from '../corpora/follower.js';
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
export class DocumentIndex extends Follower {
  /** The first holds the documents of the fit. Later ones shrink geometrically, so there are few. */
  segments: readonly Segment[];

  constructor(
    private readonly model: TopicModel,
    snapshot: Snapshot,
    stored: StoredMixtures,
  ) {
    super(snapshot);
    this.segments = [this.segment(0, stored)];
  }

  get bytes(): number {
    return this.segments.reduce((total, { index }) => total + index.bytes, 0);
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

  protected async apply({ snapshot, added, removed }: Changes, connection: Connection): Promise<void> {
    const kept = [...this.segments];
    let [since, size] = [this.revision, added];
    while (size > 0 && kept.length > 1 && kept.at(-1)!.positions.length <= Math.max(size, SMALL_SEGMENT)) {
      const last = kept.pop()!;
      [since, size] = [last.since, size + last.positions.length];
    }
    const fresh = size > 0 ? [this.segment(since, await this.foldIn(connection, snapshot, since))] : [];
    for (const { positions, gone } of kept) {
      for (const position of removed) {
        const row = indexIn(positions, position);
        if (row >= 0) gone[row] = 1;
      }
    }
    this.segments = [...kept, ...fresh];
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
