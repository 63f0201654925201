import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { DocumentCard, DocumentFields } from '../../components/document-card';
import { Empty } from '../../components/notices';
import { PageFields, Pager, usePage } from '../../components/pager';
import { Panel } from '../../components/panel';
import { useCorpus } from '../../shell/study';
import { count } from '../../words/format';

const PAGE_SIZE = 10;

const Copies = graphql(
  `
    query Copies($corpus: String!, $first: Int, $after: String) {
      corpus(name: $corpus) {
        id
        copies(first: $first, after: $after) {
          totalCount
          nodes {
            documentCount
            documents(first: 1) {
              ...DocumentFields
            }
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

const Boilerplate = graphql(`
  query Boilerplate($corpus: String!) {
    corpus(name: $corpus) {
      id
      boilerplate {
        text
        documentCount
      }
    }
  }
`);

export function Repeats() {
  const corpus = useCorpus().name;
  return (
    <div className="pair">
      <Panel title="Copies (near-duplicates)" answer={useAnswer(Copies, { corpus, ...usePage(PAGE_SIZE) })}>
        {(data) => {
          const copies = data.corpus!.copies!;
          if (copies.totalCount === 0) return <Empty>No document is a copy of another.</Empty>;
          return (
            <>
              {copies.nodes.map(({ documentCount, documents }) =>
                documents.map((document) => (
                  <DocumentCard key={document.id} document={document}>
                    <strong>{count(documentCount, 'time')}</strong>
                  </DocumentCard>
                )),
              )}
              <Pager size={PAGE_SIZE} list={copies} />
            </>
          );
        }}
      </Panel>
      <Panel title="Repeated lines (boilerplate)" answer={useAnswer(Boilerplate, { corpus })}>
        {(data) => {
          const lines = data.corpus!.boilerplate!;
          if (lines.length === 0) return <Empty>No footer, signature or notice is repeated.</Empty>;
          return lines.map(({ text, documentCount }) => (
            <div className="document" key={text}>
              <p>{text}</p>
              <footer>In {count(documentCount, 'document')}</footer>
            </div>
          ));
        }}
      </Panel>
    </div>
  );
}
