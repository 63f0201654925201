import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { GraphQLSchema } from 'graphql';
import type { App } from '../services/app.js';
import { compiledQueries } from './compiled-queries.js';
import { errorFormatter } from './errors.js';
import { admission, parseOptions, validationRules, type GuardedContext } from './guards.js';
import { parsedQueries } from './parsed-queries.js';

/** Apollo, with everything set that it would otherwise take from the environment. It makes no outside request. */
export async function startApollo(app: App, schema: GraphQLSchema): Promise<ApolloServer<GuardedContext>> {
  const apollo = new ApolloServer<GuardedContext>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    csrfPrevention: true,
    stopOnTerminationSignals: false,
    formatError: errorFormatter(app.log),
    documentStore: parsedQueries(),
    parseOptions,
    validationRules,
    plugins: [
      admission,
      compiledQueries(),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}
