import type { GraphQLSchema } from 'graphql';
import { buildSchema, type ClassType, type NonEmptyArray, type PubSub } from 'type-graphql';
import { importAll } from '../discovery.js';
import type { PluginRegistry } from '../plugins/registry.js';
import type { Context } from '../schema/context.js';
import { withOptionTypes } from '../schema/option-types.js';
import { withUnfinishedAsNull } from '../schema/unfinished-jobs.js';

/** The whole schema: every class that a `*.resolver.ts` file here exports, and the options of these plugins. */
export async function createSchema(registry: PluginRegistry): Promise<GraphQLSchema> {
  const modules = await importAll<Record<string, ClassType>>(new URL('./', import.meta.url), '.resolver.js');

  const schema = await buildSchema({
    resolvers: modules.flatMap(Object.values) as NonEmptyArray<ClassType>,
    container: { get: (Resolver: ClassType, { context }: { context: Context }) => context.app.use(Resolver) },
    // Subscriptions bring their own iterators, but type-graphql asks for this whenever there is one.
    pubSub: {} as PubSub,
    skipCheck: true,
  });
  schema.getQueryType()!.description = 'Reads. Nearly everything hangs below `corpus`.';
  schema.getMutationType()!.description = 'Changes. What a mutation has acknowledged is on disk.';
  schema.getSubscriptionType()!.description = 'Streams, over WebSocket at the same address.';
  return withOptionTypes(withUnfinishedAsNull(schema), registry);
}
