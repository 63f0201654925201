import type { Model } from '../../entities/model.js';
import { indexIn } from '../../math/ranking.js';
import type { Hit } from '../../search/hit.js';
import type { SearchMethod } from '../../search/ranker.js';
import { rerank, type RerankCandidate, type Reranked, type RerankOptions } from '../../search/rerank.js';
import type { SearchSummary } from '../../search/search-index.js';
import { findSenses, type Senses } from '../../search/senses.js';
import type { DocumentFilter } from '../../storage/document-filter.js';
import { selectPositions } from '../../storage/document-selection.js';
import { Service } from '../service.js';
import { Indexes } from './indexes.js';
import rerankTask from './rerank-task.js';

export interface SearchRequest {
  readonly query: string;
  readonly method: SearchMethod;
  readonly first: number;
  readonly offset: number;
  readonly filter?: DocumentFilter;
  readonly signal?: AbortSignal;
}

export interface SearchAnswer {
  readonly hits: Hit<number>[];
  /** It costs a second scan, so it is worked out only if it is asked for. */
  summary(): Promise<SearchSummary>;
}

export class Search extends Service {
  private readonly indexes = this.app.use(Indexes);

  async search(
    model: Model,
    revision: number,
    { query, filter, ...rest }: SearchRequest,
  ): Promise<SearchAnswer> {
    const selected =
      filter &&
      (await selectPositions(this.app.store, { corpusId: model.corpusId, revision }, filter, rest.signal));
    const options = { ...rest, among: selected && ((position: number) => indexIn(selected, position) >= 0) };
    const index = await this.indexes.search(model, revision);
    const read = await index.read(query, rest.method);
    return { hits: await index.search(read, options), summary: () => index.summarize(read, options) };
  }

  rerank(query: string, results: readonly RerankCandidate[], options: RerankOptions): Promise<Reranked[]> {
    const { registry, threads } = this.app;
    return rerank(query, results, {
      ...options,
      registry,
      fit: (order) => threads.run(rerankTask, order, { signal: options.signal }),
    });
  }

  async senses(model: Model, revision: number, term: string, count?: number): Promise<Senses<number>> {
    return findSenses(await this.indexes.search(model, revision), term, { count });
  }
}
