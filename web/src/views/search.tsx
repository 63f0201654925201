import { graphql, type VariablesOf } from '../api/graphql';
import { useQuery } from '../api/hooks';
import { DocumentCard, DocumentFields } from '../components/document-card';
import { ParameterBox } from '../components/fields';
import { MarkedText } from '../components/marked-text';
import { Empty, Panel } from '../components/panel';
import { linkTo, setParameters, useRoute } from '../route';

const SearchDocuments = graphql(
  `
    query SearchDocuments($corpus: String!, $model: String!, $query: String!, $method: SearchMethod) {
      corpus(name: $corpus) {
        model(name: $model) {
          search(query: $query, method: $method, first: 20) {
            document {
              ...DocumentFields
            }
            snippet(length: 260) {
              text
              highlights {
                start
                end
              }
            }
            topics(first: 2) {
              topic {
                index
                label
              }
            }
          }
        }
      }
    }
  `,
  [DocumentFields],
);

const METHODS = { BLEND: 'Topics and keywords', MODEL: 'Topics only', BM25: 'Keywords only' };

export function Search(chosen: { corpus: string; model: string }) {
  const { query = '', method = 'BLEND' } = useRoute().parameters;
  const variables = { ...chosen, query, method } as VariablesOf<typeof SearchDocuments>;
  const controls = (
    <>
      <ParameterBox name="query" label="Search by meaning" />
      <select
        aria-label="Method"
        value={method}
        onChange={({ target }) => setParameters({ method: target.value })}
      >
        {Object.entries(METHODS).map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </>
  );
  return (
    <Panel
      title="Search"
      query={useQuery(SearchDocuments, variables, { skip: !query.trim(), delay: 200 })}
      controls={controls}
      hint="A document need not use your words to be found."
    >
      {(data) => {
        const results = data.corpus!.model!.search!;
        if (results.length === 0) return <Empty>Nothing matches. The corpus may not have these words.</Empty>;
        return results.map(({ document, snippet, topics }) => (
          <DocumentCard
            key={document.key}
            document={document}
            excerpt={snippet && <MarkedText text={snippet.text} marks={snippet.highlights} />}
          >
            {topics.map(({ topic }) => (
              <a className="chip" key={topic.index} href={linkTo('topics', { topic: topic.index })}>
                {topic.label}
              </a>
            ))}
          </DocumentCard>
        ));
      }}
    </Panel>
  );
}
