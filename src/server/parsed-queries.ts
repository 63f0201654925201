import type { ApolloServerOptions, BaseContext } from '@apollo/server';
import type { DocumentNode } from 'graphql';
import { LRUCache } from 'lru-cache';

const MAX_QUERIES = 500;
const MAX_CHARACTERS = 300_000;
/** A longer query has data written into it, and will hardly come again. */
const LONGEST = 30_000;

/**
 * Where Apollo keeps the queries that it has parsed. Its own store holds tens of thousands, and each with its tokens
 * takes many times the size that it counts.
 */
export function parsedQueries(): NonNullable<ApolloServerOptions<BaseContext>['documentStore']> {
  const documents = new LRUCache<string, DocumentNode>({
    max: MAX_QUERIES,
    maxSize: MAX_CHARACTERS,
    maxEntrySize: LONGEST,
    sizeCalculation: ({ loc }) => loc!.source.body.length,
  });
  return {
    get: async (key) => documents.get(key),
    set: async (key, document) => void documents.set(key, document),
    delete: async (key) => documents.delete(key),
  };
}
