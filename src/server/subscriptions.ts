import type { IncomingMessage, Server } from 'node:http';
import { getOperationAST, GraphQLError, parse, specifiedRules, validate, type GraphQLSchema } from 'graphql';
import { CloseCode, type Context as Socket, type SubscribePayload } from 'graphql-ws';
import { useServer, type Extra } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import { attempt } from '../attempt.js';
import { LatentError, messageOf } from '../errors.js';
import type { App } from '../services/app.js';
import { errorFormatter } from './errors.js';
import type { Gate } from './gate.js';
import { admit, GuardedContext, parseOptions, stoppedAnswer, validationRules } from './guards.js';
import { Meter } from './meter.js';

const MAX_MESSAGE_BYTES = 100_000;
const MAX_SUBSCRIPTIONS = 1000;

type Client = Socket<Record<string, unknown> | undefined, Extra>;

/** A browser cannot set headers on a WebSocket, so the key may also come in the first message. */
const authorizationOf = ({ connectionParams, extra }: Client) =>
  connectionParams?.authorization ?? connectionParams?.Authorization ?? extra.request.headers.authorization;

const passes = (check: () => unknown): boolean => attempt(() => (check(), true)) ?? false;

/** Serves subscriptions, and nothing else, over WebSocket at /graphql. */
export function serveSubscriptions(
  app: App,
  schema: GraphQLSchema,
  gate: Gate,
  server: Server,
  maxBytes: number,
): { dispose(): Promise<void> } {
  const formatError = errorFormatter(app.log);
  const format = (errors: readonly GraphQLError[]) =>
    errors.map((error) => formatError(error.toJSON(), error));
  const isKnown = (client: Client) => passes(() => gate.identify(authorizationOf(client)));

  const prepare = (client: Client, { query, operationName, variables }: SubscribePayload) => {
    const caller = gate.admit(authorizationOf(client));
    if (Object.keys(client.subscriptions).length > MAX_SUBSCRIPTIONS)
      throw new LatentError(
        'LIMIT_EXCEEDED',
        `The limit is ${MAX_SUBSCRIPTIONS} subscriptions on one socket.`,
      );
    const document = parse(query, parseOptions);
    const operation = getOperationAST(document, operationName);
    if (operation?.operation !== 'subscription')
      throw new LatentError(
        'BAD_INPUT',
        'Only subscriptions run over WebSocket. Send queries and mutations by POST.',
      );
    const errors = validate(schema, document, [...specifiedRules, ...validationRules]);
    if (errors.length > 0) return errors;
    admit({ schema, document, operation }, caller, variables);
    const contextValue = new GuardedContext(app, caller, new Meter(maxBytes));
    return { schema, document, operationName, variableValues: variables, contextValue };
  };

  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient: ({ req }: { req: IncomingMessage }, answer: (verified: boolean, status: number) => void) =>
      answer(
        passes(() => gate.checkSource(req.headers)),
        403,
      ),
  });
  const protocol = useServer(
    {
      onConnect: isKnown,
      onSubscribe(client, _id, payload) {
        try {
          return prepare(client, payload);
        } catch (error) {
          return [
            error instanceof GraphQLError
              ? error
              : new GraphQLError(messageOf(error), { originalError: error as Error }),
          ];
        }
      },
      onError: (_client, _id, _payload, errors) => format(errors),
      onNext(client, _id, _payload, { contextValue }, { data, errors }) {
        // The key may have been revoked since the subscription began. Nothing is sent on a closing socket.
        if (!isKnown(client)) client.extra.socket.close(CloseCode.Forbidden, 'Forbidden');
        const { meter } = contextValue as GuardedContext;
        meter.reset();
        meter.lists.join(data);
        return meter.signal.aborted
          ? stoppedAnswer(meter.signal)
          : { data, errors: errors && format(errors) };
      },
    },
    sockets,
  );
  return {
    async dispose() {
      // A client that does not answer the closing handshake must not hold up a shutdown.
      const impatience = setTimeout(() => sockets.clients.forEach((socket) => socket.terminate()), 1000);
      await protocol.dispose();
      clearTimeout(impatience);
    },
  };
}
