import { useAddress } from '../address';
import { graphql, type SchemaType } from '../api/graphql';
import { useAnswer } from '../api/hooks';
import { DocumentCard, DocumentFields, EXCERPT_LENGTH } from '../components/document-card';
import { Select } from '../components/fields';
import { Filters, useFilter } from '../components/filters';
import { TopicLink, TopicName } from '../components/links';
import { MarkedText } from '../components/marked-text';
import { Empty, Warning } from '../components/notices';
import { PageFields, Pager, usePage } from '../components/pager';
import { Panel } from '../components/panel';
import { SearchBox } from '../components/search-box';
import { useModel } from '../shell/study';
import { count, whole } from '../words/format';

const PAGE_SIZE = 10;

const SearchDocuments = graphql(
  `
    query SearchDocuments(
      $model: ID!
      $query: String!
      $method: SearchMethod
      $filter: DocumentFilter
      $length: Int
      $first: Int
      $after: String
    ) {
      model(id: $model) {
        id
        searchPage(query: $query, method: $method, filter: $filter, first: $first, after: $after) {
          totalCount
          matchCount
          ignored {
            text
            reason
          }
          nodes {
            document {
              ...DocumentFields
            }
            snippet(length: $length) {
              text
              start
              highlights {
                start
                end
                related
              }
            }
            topics(first: 1) {
              topic {
                ...TopicName
              }
            }
          }
          pageInfo {
            ...PageFields
          }
        }
      }
    }
  `,
  [DocumentFields, PageFields, TopicName],
);

const METHODS: Record<SchemaType<'SearchMethod'>, string> = {
  BLEND: 'Words and meaning',
  MODEL: 'Meaning only (topics)',
  BM25: 'Words only (BM25)',
};

const IGNORED: Record<SchemaType<'IgnoredReason'>, string> = {
  NOT_IN_CORPUS: 'is in no document',
  NOT_IN_MODEL: 'is not known to the model. Search by words to find it',
  STOP_WORD: 'counts only in quotation marks (a stop word)',
  QUOTES_IN_LONG_QUERY: 'counted as single words, since the search is very long',
};

/** Most sentences have stop words, so those alone are worth no warning. */
function Ignored({ parts }: { parts: { text: string; reason: keyof typeof IGNORED }[] }) {
  const said = parts.map(({ text, reason }) => `“${text}” ${IGNORED[reason]}.`).join(' ');
  if (parts.some(({ reason }) => reason !== 'STOP_WORD')) return <Warning>{said}</Warning>;
  return said && <p className="note">{said}</p>;
}

export function Search() {
  const { get, change } = useAddress();
  const query = get('query') ?? '';
  const method = (get('method') ?? 'BLEND') as keyof typeof METHODS;
  const variables = {
    model: useModel().id,
    query,
    method,
    filter: useFilter(),
    length: EXCERPT_LENGTH,
    ...usePage(PAGE_SIZE),
  };
  const controls = (
    <>
      <SearchBox name="query" label="Search for">
        <Select
          label="Match by"
          value={method}
          options={Object.entries(METHODS)}
          onChange={(value) => change({ method: value })}
        />
      </SearchBox>
      <Filters />
    </>
  );
  return (
    <Panel
      title="Find documents"
      answer={useAnswer(SearchDocuments, variables, { skip: !query.trim() })}
      controls={controls}
      hint="A document need not use your words to be found. Put a phrase in quotation marks to require it."
    >
      {({ model }) => {
        const page = model.searchPage!;
        const others = page.totalCount - page.matchCount;
        return (
          <>
            <Ignored parts={page.ignored} />
            {page.totalCount === 0 ? (
              <Empty>Nothing matches.</Empty>
            ) : (
              <p className="note" role="status">
                {count(page.matchCount, 'document')} with <mark>your words</mark>
                {others > 0 && `, and ${whole(others)} more ranked by meaning`}.{' '}
                <mark className="related">Related words</mark> are dotted.
              </p>
            )}
            {page.nodes.map(({ document, snippet, topics }) => {
              const marks =
                snippet?.highlights.map(({ start, end, related }) => ({
                  start,
                  end,
                  className: related ? 'related' : undefined,
                })) ?? [];
              const excerpt = snippet && (
                <>
                  {snippet.start > 0 && '…'}
                  <MarkedText text={snippet.text} marks={marks} />
                  {snippet.start + snippet.text.length < document.text.length && '…'}
                </>
              );
              return (
                <DocumentCard key={document.id} document={document} excerpt={excerpt}>
                  {topics.map(({ topic }) => (
                    <TopicLink key={topic.id} className="chip" topic={topic} />
                  ))}
                </DocumentCard>
              );
            })}
            <Pager size={PAGE_SIZE} list={page} />
          </>
        );
      }}
    </Panel>
  );
}
