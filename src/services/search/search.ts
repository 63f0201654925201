import type { Model } from '../../entities/model.js';
import type { Hit } from '../../search/hit.js';
import type { SearchMethod } from '../../search/ranker.js';
import { findSenses, type Senses } from '../../search/senses.js';
import { documentPages, matching, visibleIn, type DocumentFilter } from '../../storage/document-reader.js';
import { sql } from '../../storage/sql.js';
import { Service } from '../service.js';
import { Indexes } from './indexes.js';

export interface SearchRequest {
  readonly query: string;
  readonly method: SearchMethod;
  readonly first: number;
  readonly offset: number;
  readonly filter?: DocumentFilter;
}

/** Beyond the page itself, this many of the best documents are tried against a filter before the whole corpus is. */
const TRIED_FIRST = 500;

export class Search extends Service {
  private readonly indexes = this.app.use(Indexes);

  async search(
    model: Model,
    revision: number,
    { query, filter, ...page }: SearchRequest,
  ): Promise<Hit<number>[]> {
    const index = await this.indexes.search(model, revision);
    const read = await index.read(query);
    if (!filter) return index.search(read, page);

    const snapshot = { corpusId: model.corpusId, revision };
    const wanted = page.offset + page.first;
    const leaders = await index.search(read, { method: page.method, first: wanted + TRIED_FIRST });
    const [{ positions }] = await this.app.database.query<{ positions: number[] }>(sql`
      SELECT ARRAY(
        SELECT position FROM documents
        WHERE ${visibleIn(snapshot)} AND position = ANY(${leaders.map(({ key }) => key)}) AND ${matching(filter)}
      ) AS positions`);
    if (positions.length >= wanted || leaders.length < wanted + TRIED_FIRST) {
      const passed = new Set(positions);
      return leaders.filter(({ key }) => passed.has(key)).slice(page.offset, wanted);
    }

    const among: number[] = [];
    for await (const rows of documentPages(this.app.database.pool, snapshot, sql`added_in`, matching(filter)))
      for (const { position } of rows) among.push(position);
    return index.search(read, { ...page, among });
  }

  async senses(model: Model, revision: number, term: string, count?: number): Promise<Senses<number>> {
    return findSenses(await this.indexes.search(model, revision), term, { count });
  }
}
