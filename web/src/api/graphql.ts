/** Queries whose result and variable types come from schema.graphql, through gql.tada. */
import { initGraphQLTada, type TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import type { introspection } from './schema';
import { openSocket, orThrow, post, type Answer } from './transport';

export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { JSON: unknown; DateTime: string };
  disableMasking: true;
}>();

export type { ResultOf, VariablesOf } from 'gql.tada';
export type Operation<Result, Variables> = TadaDocumentNode<Result, Variables>;

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Variables,
  signal?: AbortSignal,
): Promise<Result> {
  return orThrow(await post({ query: print(operation), variables }, signal)).data as Result;
}

export async function* subscribe<Result, Variables extends Record<string, unknown>>(
  operation: Operation<Result, Variables>,
  variables: Variables,
): AsyncGenerator<Result> {
  for await (const answer of openSocket().iterate({ query: print(operation), variables }))
    yield orThrow(answer as Answer<Result>).data!;
}

export function playgroundLink<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Variables,
): string {
  return `/graphql#${new URLSearchParams({ query: print(operation), variables: JSON.stringify(variables, null, 2) })}`;
}
