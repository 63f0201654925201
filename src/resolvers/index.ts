import type { GraphQLSchema } from 'graphql';
import type { ClassType } from 'type-graphql';
import { importAll } from '../discovery.js';
import type { PluginRegistry } from '../plugins/registry.js';
import { assembleSchema } from '../schema/build.js';

/** The whole schema: every class that a `*.resolver.ts` file here exports, and the options of these plugins. */
export async function createSchema(registry: PluginRegistry): Promise<GraphQLSchema> {
  const modules = await importAll<Record<string, ClassType>>(new URL('./', import.meta.url), '.resolver.js');
  return assembleSchema(modules.flatMap(Object.values), registry);
}
