/** Apollo Client for the whole page. Reads outlast a restart of the server; writes are never sent twice. */
import {
  ApolloClient,
  ApolloLink,
  HttpLink,
  InMemoryCache,
  makeVar,
  type Operation as Request,
} from '@apollo/client';
import { RetryLink } from '@apollo/client/link/retry';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { getOperationAST } from 'graphql';
import { createClient } from 'graphql-ws';
import { HTTP_URL, SOCKET_URL } from './endpoint';
import type { Operation } from './graphql';
import { authorization } from './key';

export const RETRY_MS = 1000;
/** No answer at all, or a proxy's word that the server behind it is down. */
const AWAY = [undefined, 502, 503];

/** Whether the last request that ended reached the server. */
export const reachable = makeVar(true);

const kindOf = ({ query }: Request) => getOperationAST(query)?.operation;

const retry = new RetryLink({
  delay: () => RETRY_MS,
  attempts(_count, request, error: { statusCode?: number }) {
    const isAway = AWAY.includes(error.statusCode);
    reachable(!isAway);
    return isAway && kindOf(request) === 'query';
  },
});

const noteAnswers = new ApolloLink((request, forward) =>
  forward(request).map((answer) => {
    // What failed while the server was going down is asked again.
    if (!reachable()) void refresh();
    reachable(true);
    return answer;
  }),
);

const socket = createClient({
  url: SOCKET_URL,
  connectionParams: authorization,
  retryAttempts: Infinity,
  shouldRetry: () => true,
  retryWait: () => new Promise((resolve) => setTimeout(resolve, RETRY_MS)),
});

export const client = new ApolloClient({
  link: ApolloLink.split(
    (request) => kindOf(request) === 'subscription',
    new GraphQLWsLink(socket),
    ApolloLink.from([retry, noteAnswers, new HttpLink({ uri: HTTP_URL, headers: authorization() })]),
  ),
  cache: new InMemoryCache({
    possibleTypes: {
      Job: ['Annotator', 'Crawl', 'Evaluation', 'Experiment', 'Model', 'StoppingStudy', 'Tagger'],
    },
  }),
  // A read that follows a write must not share the answer of one that began before it.
  queryDeduplication: false,
  defaultOptions: { watchQuery: { fetchPolicy: 'cache-and-network', nextFetchPolicy: 'cache-first' } },
});

export async function mutate<Result, Variables extends object>(
  mutation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
): Promise<Result> {
  const { data } = await client.mutate({ mutation, variables });
  return data!;
}

/** Loads every query on the page again. Each shows its own error, if it has one. */
export async function refresh(): Promise<void> {
  await client.refetchQueries({
    include: 'active',
    onQueryUpdated: (query) => query.refetch().catch(() => {}),
  });
}
