import { lexicographicSortSchema, printSchema } from 'graphql';
import { PluginRegistry } from '#dist/plugins/registry';
import { createSchema } from 'latentql/server';

console.log(printSchema(lexicographicSortSchema(await createSchema(new PluginRegistry()))));
