/** Operations whose result and variable types come from schema.graphql, through gql.tada. */
import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './schema';

export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { JSON: unknown; DateTime: string };
  disableMasking: true;
}>();

export type { ResultOf, TadaDocumentNode as Operation, VariablesOf } from 'gql.tada';

/** An enum or an input type of the schema, by its name. */
export type SchemaType<Name extends Parameters<typeof graphql.scalar>[0]> = ReturnType<
  typeof graphql.scalar<Name>
>;
