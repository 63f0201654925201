import { Int, type ClassType } from 'type-graphql';
import type { ObjectLiteral } from 'typeorm';
import { Job } from '../entities/job.js';
import {
  decodeCursor,
  encodeCursor,
  fetchPages,
  fetchSizes,
  pageStatement,
  type Listing,
  type Page,
  type PageRequest,
} from '../storage/paging.js';
import type { Context } from './context.js';
import { orNull, resultType } from './result-type.js';

type PageInfo = Required<Omit<Page<never>, 'edges'>> & { startCursor?: string; endCursor?: string };
const PageInfo = resultType<PageInfo>('PageInfo', 'Where a page lies in its list.', {
  hasNextPage: [Boolean, 'Whether more items follow.'],
  hasPreviousPage: [Boolean, 'Whether items may come before it.'],
  startCursor: [orNull(String), 'The cursor of the first item.'],
  endCursor: [orNull(String), 'The cursor of the last item: the `after` of the next page.'],
});

export interface Connection<Item> {
  readonly edges: Page<Item>['edges'];
  readonly nodes: Item[];
  readonly pageInfo: PageInfo;
  readonly totalCount: number | Promise<number>;
}

const connectionTypes = new Map<object, ClassType>();

/** The Relay connection type of a type, such as `DocumentConnection`. */
export function connectionOf(Item: abstract new () => object): ClassType {
  if (connectionTypes.has(Item)) return connectionTypes.get(Item)!;

  const Edge = resultType<Page<object>['edges'][number]>(
    `${Item.name}Edge`,
    'An item of a list, with its cursor.',
    {
      node: [Item, 'The item.'],
      cursor: [String, 'Pass it as `after` to go on from here.'],
    },
  );
  const ItemConnection = resultType<Connection<object> & { totalCount: number }>(
    `${Item.name}Connection`,
    'One page of a list.',
    {
      edges: [[Edge], 'The items of this page, with their cursors.'],
      nodes: [[Item], 'The items of this page.'],
      pageInfo: [PageInfo, 'Where this page lies.'],
      totalCount: [Int, 'The length of the whole list.'],
    },
  );
  connectionTypes.set(Item, ItemConnection);
  return ItemConnection;
}

/** A `totalCount` that is a function is called only if the request asks for it. */
export function toConnection<Item>(
  page: Page<Item> & { totalCount: number | (() => Promise<number>) },
  { after }: { after?: string },
): Connection<Item> {
  const { edges, hasNextPage, hasPreviousPage, totalCount } = page;
  return {
    edges,
    nodes: edges.map(({ node }) => node),
    pageInfo: {
      hasNextPage,
      hasPreviousPage: hasPreviousPage ?? after !== undefined,
      startCursor: edges[0]?.cursor,
      endCursor: edges.at(-1)?.cursor,
    },
    get totalCount() {
      return typeof totalCount === 'number' ? totalCount : totalCount();
    },
  };
}

/** One page of a list in memory. Its cursors hold places in the ordering `name`. */
export function pageOf<Item>(
  items: { readonly length: number; at(place: number): Item | undefined },
  name: string,
  { first, after }: PageRequest,
): Connection<Item> {
  const start = after === undefined ? 0 : decodeCursor(after, name).key + 1;
  const edges = Array.from({ length: Math.min(first, items.length - start) }, (_, i) => ({
    node: items.at(start + i)!,
    cursor: encodeCursor(name, start + i),
  }));
  return toConnection(
    { edges, hasNextPage: start + first < items.length, totalCount: items.length },
    { after },
  );
}

/** One page of a list in the database. Lists of one table that a request asks for together share a statement. */
export async function paginate<Entity extends ObjectLiteral>(
  context: Context,
  listing: Listing<Entity>,
  request: PageRequest,
): Promise<Connection<Entity>> {
  const { database } = context.app;
  const entity = (listing.entity.prototype instanceof Job ? Job : listing.entity) as new () => Entity;
  const wanted = { first: request.first, statement: pageStatement(listing, request) };
  const page = await context.load(`page ${entity.name}`, wanted, (requests) =>
    fetchPages(database, entity, requests),
  );
  const totalCount = () => context.load('size', listing, (listings) => fetchSizes(database, listings));
  return toConnection({ ...page, totalCount }, request);
}
