import { graphql } from '../api/graphql';
import { useQuery } from '../api/hooks';
import { DocumentCard, DocumentFields } from '../components/document-card';
import { ParameterBox } from '../components/fields';
import { PageFields, Pager } from '../components/pager';
import { Empty, Panel } from '../components/panel';
import { useRoute } from '../route';

const DocumentPage = graphql(
  `
    query DocumentPage($corpus: String!, $filter: DocumentFilter, $after: String) {
      corpus(name: $corpus) {
        documents(first: 20, after: $after, filter: $filter) {
          totalCount
          nodes {
            ...DocumentFields
          }
          pageInfo {
            ...PageFields
          }
        }
      }
    }
  `,
  [DocumentFields, PageFields],
);

export function Documents({ corpus }: { corpus: string }) {
  const { text, tag, after } = useRoute().parameters;
  const query = useQuery(
    DocumentPage,
    { corpus, after, filter: text || tag ? { text, tag } : undefined },
    { delay: text || tag ? 250 : 0 },
  );
  const controls = (
    <>
      <ParameterBox name="text" label="Containing this text" />
      <ParameterBox name="tag" label="With this tag" />
    </>
  );
  return (
    <Panel title="Documents" query={query} controls={controls}>
      {(data) => {
        const { nodes, pageInfo, totalCount } = data.corpus!.documents;
        if (totalCount === 0)
          return <Empty>No document {text || tag ? 'matches' : 'has been added yet'}.</Empty>;
        return (
          <>
            <div className="cards">
              {nodes.map((document) => (
                <DocumentCard key={document.key} document={document} />
              ))}
            </div>
            <Pager page={pageInfo} total={totalCount} noun="documents" />
          </>
        );
      }}
    </Panel>
  );
}
