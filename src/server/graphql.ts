import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import type { RequestHandler, Response } from 'express';
import type { GraphQLSchema } from 'graphql';
import type { App } from '../services/app.js';
import { errorFormatter } from './errors.js';
import { callerOf } from './gate.js';
import { GuardedContext, guards, parseOptions, validationRules } from './guards.js';
import { Meter } from './meter.js';
import { parsedQueries } from './parsed-queries.js';
import { stringifyResult } from './stringify.js';

interface Endpoint {
  readonly handle: RequestHandler;
  /** Has the requests that are still running stop, and say so. */
  interrupt(): void;
  stop(): Promise<void>;
}

/** Apollo, with everything set that it would otherwise take from the environment. It makes no outside request. */
export async function startApollo(app: App, schema: GraphQLSchema, maxBytes: number): Promise<Endpoint> {
  const apollo = new ApolloServer<GuardedContext>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    csrfPrevention: true,
    stopOnTerminationSignals: false,
    formatError: errorFormatter(app.log),
    stringifyResult,
    documentStore: parsedQueries(),
    parseOptions,
    validationRules,
    plugins: [
      guards,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  const running = new Set<Meter>();
  const contextOf = (response: Response) => {
    const meter = new Meter(maxBytes);
    const end = () => {
      running.delete(meter);
      meter.stop('UNAVAILABLE', 'The connection has closed.');
    };
    running.add(meter);
    if (response.closed) end();
    else response.once('close', end);
    return new GuardedContext(app, callerOf(response), meter);
  };
  return {
    handle: expressMiddleware(apollo, { context: async ({ res }) => contextOf(res) }),
    interrupt: () =>
      running.forEach((meter) =>
        meter.stop('UNAVAILABLE', 'The server is shutting down. Try again shortly.'),
      ),
    stop: () => apollo.stop(),
  };
}
