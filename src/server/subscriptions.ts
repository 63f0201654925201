import type { Server } from 'node:http';
import { getOperationAST, GraphQLError, parse, validate, type GraphQLSchema } from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import { Context } from '../schema/context.js';
import type { App } from '../services/app.js';
import { errorFormatter } from './errors.js';

/** Serves subscriptions, and nothing else, over WebSocket at /graphql. */
export function serveSubscriptions(
  app: App,
  schema: GraphQLSchema,
  server: Server,
): { dispose(): void | Promise<void> } {
  const format = errorFormatter(app.log);
  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    maxPayload: 100_000,
    verifyClient: ({ origin, req }: { origin?: string; req: { headers: { host?: string } } }) =>
      !origin || origin === `http://${req.headers.host}`,
  });
  return useServer(
    {
      onSubscribe(_socket, _id, { query, operationName, variables }) {
        try {
          const document = parse(query);
          if (getOperationAST(document, operationName)?.operation !== 'subscription') {
            throw new GraphQLError(
              'Only subscriptions run over WebSocket. Send queries and mutations by POST.',
            );
          }
          const errors = validate(schema, document);
          return errors.length > 0
            ? errors
            : { schema, document, operationName, variableValues: variables, contextValue: new Context(app) };
        } catch (error) {
          return [error as GraphQLError];
        }
      },
      onNext: (_socket, _id, _payload, _args, { data, errors }) => ({
        data,
        errors: errors?.map((error) => format(error.toJSON(), error)),
      }),
    },
    sockets,
  );
}
