import {
  fieldsOf,
  tagsOf,
  valuesOf,
  type FieldCount,
  type TagCount,
  type ValueCount,
} from '../../storage/catalog.js';
import { decodeCursor, encodeCursor, type Page, type PageRequest } from '../../storage/paging.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { Service } from '../service.js';

export interface CountedPage<Item> extends Page<Item> {
  readonly totalCount: number;
}

/** What a corpus has to filter and group by. */
export class Catalogs extends Service {
  private readonly source = { connection: this.app.database.pool, cache: this.app.cache };

  async tags(snapshot: Snapshot, request: PageRequest, signal?: AbortSignal): Promise<CountedPage<TagCount>> {
    return pageOf(await tagsOf(this.source, snapshot, signal), 'tags', request);
  }

  async fields(
    snapshot: Snapshot,
    request: PageRequest,
    signal?: AbortSignal,
  ): Promise<CountedPage<FieldCount & { snapshot: Snapshot }>> {
    const fields = await fieldsOf(this.source, snapshot, signal);
    return pageOf(
      fields.map((field) => ({ ...field, snapshot })),
      'fields',
      request,
    );
  }

  async values(
    snapshot: Snapshot,
    field: string,
    request: PageRequest,
    signal?: AbortSignal,
  ): Promise<CountedPage<ValueCount>> {
    return pageOf(await valuesOf(this.source, snapshot, field, signal), 'values', request);
  }
}

function pageOf<Item>(
  items: readonly Item[],
  name: string,
  { first, after }: PageRequest,
): CountedPage<Item> {
  const start = after === undefined ? 0 : decodeCursor(after, name).key + 1;
  const edges = items
    .slice(start, start + first)
    .map((node, i) => ({ node, cursor: encodeCursor(name, start + i) }));
  return { edges, hasNextPage: start + first < items.length, totalCount: items.length };
}
