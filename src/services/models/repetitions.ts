import type { Corpus } from '../../entities/corpus.js';
import type { Boilerplate } from '../../model/repetition.js';
import { pageOf, type CountedPage, type PageRequest } from '../../storage/paging.js';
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
  async copies(corpus: Corpus, request: PageRequest): Promise<CountedPage<Copies>> {
    const { offsets, members } = await this.find(corpus);
    const at = (group: number) => ({
      corpusId: corpus.id,
      positions: members.subarray(offsets[group], offsets[group + 1]),
    });
    return pageOf({ length: offsets.length - 1, at }, 'copies', request);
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
