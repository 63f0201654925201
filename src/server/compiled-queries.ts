import { HeaderMap, type ApolloServerPlugin } from '@apollo/server';
import { Kind, visit, type DocumentNode, type GraphQLSchema, type OperationDefinitionNode } from 'graphql';
import type { CompiledQuery } from 'graphql-jit';
import type { GuardedContext } from './guards.js';

/** Compiling takes as long as several runs, so it waits until a query has shown that it is repeated. */
const RUNS_BEFORE_COMPILING = 10;
const [MAX_FIELDS, MAX_SPREADS] = [300, 10];

/**
 * Runs repeated queries as compiled code, which builds a large answer several times as fast as graphql-js does.
 * An answer with an error is worked out again in the ordinary way, so errors have one source and one form.
 */
export function compiledQueries(): ApolloServerPlugin<GuardedContext> {
  // Apollo caches documents by their text, so a repeated query is the same object.
  const known = new WeakMap<OperationDefinitionNode, { runs: number; compiled?: CompiledQuery }>();
  return {
    requestDidStart: async () => ({
      async responseForOperation({ schema, document, operation, contextValue, request }) {
        if (operation?.operation !== 'query') return null;
        const entry = known.get(operation) ?? { runs: 0 };
        known.set(operation, entry);
        if (++entry.runs === RUNS_BEFORE_COMPILING)
          entry.compiled = await compile(schema, document, operation);

        const result = await entry.compiled?.query(undefined, contextValue, request.variables);
        if (result && !result.errors) {
          return {
            http: { headers: new HeaderMap() },
            body: { kind: 'single', singleResult: { data: result.data } },
          };
        }
        contextValue.values = 0;
        return null;
      },
    }),
  };
}

async function compile(
  schema: GraphQLSchema,
  document: DocumentNode,
  { name }: OperationDefinitionNode,
): Promise<CompiledQuery | undefined> {
  if (!isPlain(document)) return undefined;
  const { compileQuery, isCompiledQuery } = await import('graphql-jit');
  const compiled = compileQuery(schema, document, name?.value);
  return isCompiledQuery(compiled) ? compiled : undefined;
}

/** Small enough to compile quickly, and free of the corners where the compiler has rules of its own. */
function isPlain(document: DocumentNode): boolean {
  let [fields, spreads, plain] = [0, 0, true];
  visit(document, {
    FragmentSpread: () => void spreads++,
    Directive: () => void (plain = false),
    Field({ alias }) {
      fields++;
      if (alias && alias.value in Object.prototype) plain = false;
    },
    Variable(_node, _key, parent) {
      const holder = (parent as { kind?: Kind }).kind;
      if (holder !== Kind.ARGUMENT && holder !== Kind.VARIABLE_DEFINITION) plain = false;
    },
  });
  return plain && fields <= MAX_FIELDS && spreads <= MAX_SPREADS;
}
