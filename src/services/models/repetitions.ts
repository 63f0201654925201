import type { Corpus } from '../../entities/corpus.js';
import type { Boilerplate } from '../../model/repetition.js';
import { decodeCursor, encodeCursor, type Page, type PageRequest } from '../../storage/paging.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { Service } from '../service.js';
import repetitionTask from './repetition-task.js';

export interface Copies {
  readonly corpusId: string;
  /** The original comes first. */
  readonly positions: Int32Array;
}

/** What a corpus repeats, found once for each revision. */
export class Repetitions extends Service {
  async copies(
    corpus: Corpus,
    { first, after }: PageRequest,
  ): Promise<Page<Copies> & { totalCount: number }> {
    const { offsets, members } = await this.find(corpus);
    const totalCount = offsets.length - 1;
    const from = after === undefined ? 0 : decodeCursor(after, 'copies').key + 1;
    const edges = [];
    for (let group = from; group < Math.min(from + first, totalCount); group++) {
      const positions = members.subarray(offsets[group], offsets[group + 1]);
      edges.push({ node: { corpusId: corpus.id, positions }, cursor: encodeCursor('copies', group) });
    }
    return { edges, hasNextPage: from + first < totalCount, totalCount };
  }

  async boilerplate(corpus: Corpus, first: number): Promise<Boilerplate[]> {
    return (await this.find(corpus)).boilerplate.slice(0, first);
  }

  private find(corpus: Corpus) {
    const { cache, threads } = this.app;
    return cache.atRevision(`${corpus.id} repetition`, corpus.revision, () =>
      threads.run(repetitionTask, snapshotOf(corpus)),
    );
  }
}
