import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import './playground.css';
import { GraphiQL, type GraphiQLProps } from 'graphiql';
import { getOperationAST, parse } from 'graphql';
import { createRoot } from 'react-dom/client';
import { authorization, openSocket, post } from './api/transport';

const WELCOME = `# Press Ctrl+Enter to run this, and Ctrl+Space for suggestions.
# It works on any corpus. "latentql serve --demo" adds one, with three models.
{
  corpora(first: 1) {
    nodes {
      name
      documentCount
      models(status: SUCCEEDED, first: 3) {
        nodes {
          name
          transform(texts: ["Good schools and teachers for our children"]) {
            topics(first: 2) {
              weight
              topic {
                label
              }
            }
          }
          trace {
            stoppedBy
          }
          topics {
            label
          }
        }
      }
    }
  }
}
`;

interface Operation {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string | null;
}

function isSubscription({ query, operationName }: Operation): boolean {
  try {
    return getOperationAST(parse(query), operationName)?.operation === 'subscription';
  } catch {
    // The server explains a syntax error.
    return false;
  }
}

function fetcher(operation: Operation, options?: { headers?: Record<string, string> }) {
  const headers = { ...authorization(), ...options?.headers };
  return isSubscription(operation) ? openSocket(headers).iterate(operation) : post(operation, headers);
}

// The explorer links here with a view's query after the #.
const linked = new URLSearchParams(location.hash.slice(1));

createRoot(document.getElementById('root')!).render(
  <GraphiQL
    fetcher={fetcher as NonNullable<GraphiQLProps['fetcher']>}
    defaultQuery={WELCOME}
    initialQuery={linked.get('query') ?? undefined}
    initialVariables={linked.get('variables') ?? undefined}
    brand={<a href="/">LatentQL</a>}
  />,
);
