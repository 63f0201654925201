import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import './playground.css';
import { GraphiQL } from 'graphiql';
import { createRoot } from 'react-dom/client';
import { transport } from './api/playground-transport';

const WELCOME = `# Ctrl+Enter runs this; Ctrl+Space suggests.
# It reads the first corpus and its models.
{
  corpora(first: 1) {
    nodes {
      name
      documentCount
      models(status: SUCCEEDED, first: 3) {
        nodes {
          name
          transform(texts: ["Good schools and teachers"]) {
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

// The explorer links here with a view's query after the #.
const linked = new URLSearchParams(location.hash.slice(1));

createRoot(document.getElementById('root')!).render(
  <GraphiQL
    transport={transport}
    defaultQuery={WELCOME}
    initialQuery={linked.get('query') ?? undefined}
    initialVariables={linked.get('variables') ?? undefined}
    brand={<a href="/">LatentQL</a>}
  />,
);
