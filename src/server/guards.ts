/** What every GraphQL operation must pass before it runs, whichever way it arrives. */
import { setTimeout } from 'node:timers/promises';
import type { ApolloServerPlugin } from '@apollo/server';
import { GraphQLError, type DocumentNode, type GraphQLSchema, type OperationDefinitionNode } from 'graphql';
import { LatentError } from '../errors.js';
import { turn } from '../pacer.js';
import { Context } from '../schema/context.js';
import { requireRole, type Caller } from '../services/access/roles.js';
import type { App } from '../services/app.js';
import type { Meter } from './meter.js';
import { checkCost, type Variables } from './query-cost.js';
import { shapeRule } from './query-shape.js';
import { largeAnswers } from './stringify.js';

/** Enough for some ten thousand documents written into the query itself. */
export const parseOptions = { maxTokens: 200_000 };

const LONG_PHASE_MS = 15;

/** To run beside the standard rules. */
export const validationRules = [shapeRule];

export class GuardedContext extends Context {
  constructor(
    app: App,
    override readonly caller: Caller,
    readonly meter: Meter,
  ) {
    super(app, meter.signal, caller);
  }
}

export interface ValidOperation {
  readonly schema: GraphQLSchema;
  readonly document: DocumentNode;
  readonly operation: OperationDefinitionNode;
}

/** The checks that depend on who asks, and with which variables. It throws a `LatentError`. */
export function admit(
  { schema, document, operation }: ValidOperation,
  caller: Caller,
  variables?: Variables | null,
) {
  if (operation.operation === 'mutation') requireRole(caller, 'write');
  checkCost(schema, document, operation, variables ?? {});
}

/** What a request has built by the time that it is stopped is arbitrary, so none of it is sent. */
export function stoppedAnswer({ reason }: AbortSignal) {
  const { message, code } = reason as LatentError;
  return { data: null, errors: [{ message, extensions: { code } }] };
}

/** Parsing, validating and beginning to execute cannot pause. After a long one, others get time to finish. */
function pausesBetweenPhases(signal: AbortSignal) {
  let began = performance.now();
  const pause = async () => {
    const spent = performance.now() - began;
    if (spent > LONG_PHASE_MS) await setTimeout(spent / 2);
    await turn(signal);
    began = performance.now();
  };
  return { parsingDidStart: pause, validationDidStart: pause, executionDidStart: pause };
}

export const guards: ApolloServerPlugin<GuardedContext> = {
  requestDidStart: async ({ contextValue: { signal, meter } }) => ({
    ...pausesBetweenPhases(signal),
    async didResolveOperation({ schema, document, operation, contextValue, request }) {
      try {
        if (operation) admit({ schema, document, operation }, contextValue.caller, request.variables);
      } catch (error) {
        if (!(error instanceof LatentError)) throw error;
        const http = { status: error.code === 'FORBIDDEN' ? 403 : 400 };
        throw new GraphQLError(error.message, { originalError: error, extensions: { http } });
      }
    },
    async willSendResponse({ response }) {
      if (signal.aborted) response.body = { kind: 'single', singleResult: stoppedAnswer(signal) };
      const data = response.body.kind === 'single' && response.body.singleResult.data;
      meter.lists.join(data);
      if (data && meter.isLarge) largeAnswers.add(data);
    },
  }),
};
