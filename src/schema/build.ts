import type { GraphQLSchema } from 'graphql';
import { buildSchema, type ClassType, type NonEmptyArray, type PubSub } from 'type-graphql';
import type { PluginRegistry } from '../plugins/registry.js';
import type { Context } from './context.js';
import { withOptionTypes } from './option-types.js';
import { withUnfinishedAsNull } from './unfinished-jobs.js';

/** The schema of some resolvers and plugins. Each request's context supplies the app that answers it. */
export async function assembleSchema(
  resolvers: readonly ClassType[],
  registry: PluginRegistry,
): Promise<GraphQLSchema> {
  const schema = await buildSchema({
    resolvers: resolvers as NonEmptyArray<ClassType>,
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
