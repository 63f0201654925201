/** How the playground reaches the server. A key in its Headers pane counts for subscriptions too. */
import { createTransport, type SubscriptionClient, type Transport } from '@graphiql/toolkit';
import { createClient } from 'graphql-ws';
import { HTTP_URL, SOCKET_URL } from './endpoint';
import { authorization } from './key';

/** The close code with which graphql-ws turns a client away. */
const FORBIDDEN = 4403;

/** A socket fails with a browser event, which says nothing when it is printed. */
function errorsOf(failure: unknown) {
  if (Array.isArray(failure)) return failure;
  if ((failure as CloseEvent).code !== FORBIDDEN)
    return [{ message: 'The connection to the server was lost.' }];
  return [{ message: 'The key is missing or unknown. Put {"Authorization": "Bearer KEY"} in Headers.' }];
}

/** A browser cannot set a WebSocket's headers, so each subscription opens a socket whose first message holds them. */
const subscriptionsWith = (headers: Headers): SubscriptionClient => ({
  iterate(request) {
    const socket = createClient({
      url: SOCKET_URL,
      connectionParams: Object.fromEntries(headers),
      retryAttempts: 0,
    });
    const answers = socket.iterate(request);
    const next = () => answers.next().catch((failure) => ({ value: { errors: errorsOf(failure) } }));
    return { ...answers, next } as ReturnType<SubscriptionClient['iterate']>;
  },
});

const transportWith = (headers: Record<string, string> = {}) =>
  createTransport({
    url: HTTP_URL,
    headers: authorization(),
    subscriptionClient: subscriptionsWith(
      new Headers({ ...authorization(), ...Object.fromEntries(new Headers(headers)) }),
    ),
    enableIncrementalDelivery: false,
    method: 'POST',
    supportedMethods: ['POST'],
  });

export const transport: Transport = {
  ...transportWith(),
  send: (request) => transportWith(request.headers).send(request),
};
