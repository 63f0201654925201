import { useAddress } from '../../address';
import { useCorpusFields } from '../../api/corpus-fields';
import { graphql, type SchemaType } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { DocumentCard, DocumentFields } from '../../components/document-card';
import { Select } from '../../components/fields';
import { Filters, useFilter } from '../../components/filters';
import { Empty } from '../../components/notices';
import { PageFields, Pager, usePage } from '../../components/pager';
import { Panel } from '../../components/panel';
import { SearchBox } from '../../components/search-box';
import { useCorpus } from '../../shell/study';
import { count } from '../../words/format';

const PAGE_SIZE = 20;

const DocumentPage = graphql(
  `
    query DocumentPage(
      $corpus: String!
      $filter: DocumentFilter
      $orderBy: DocumentOrder
      $first: Int
      $after: String
    ) {
      corpus(name: $corpus) {
        id
        documents(filter: $filter, orderBy: $orderBy, first: $first, after: $after) {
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

const ORDERS: Record<string, [string, SchemaType<'DocumentOrder'>]> = {
  '': ['As imported', {}],
  last: ['Last imported first', { descending: true }],
  newest: ['Newest first', { field: 'DATE', descending: true }],
  oldest: ['Oldest first', { field: 'DATE' }],
  title: ['By title', { field: 'TITLE' }],
};

/** An order by metadata is written up:FIELD or down:FIELD. */
function orderOf(written: string): SchemaType<'DocumentOrder'> {
  const [, direction, metadata] = /^(up|down):(.+)/.exec(written) ?? [];
  return metadata ? { metadata, descending: direction === 'down' } : (ORDERS[written]?.[1] ?? {});
}

export function Documents() {
  const corpus = useCorpus();
  const { get, change } = useAddress();
  const { fields } = useCorpusFields();
  const order = get('order') ?? '';
  const filter = { ...useFilter(), text: get('text') };
  const answer = useAnswer(DocumentPage, {
    corpus: corpus.name,
    filter,
    orderBy: orderOf(order),
    ...usePage(PAGE_SIZE),
  });
  const orders = [
    ...Object.entries(ORDERS).map(([value, [words]]) => [value, words] as const),
    ...fields.flatMap(({ name }) => [
      [`up:${name}`, `${name}, rising`] as const,
      [`down:${name}`, `${name}, falling`] as const,
    ]),
  ];
  const controls = (
    <>
      <SearchBox name="text" label="Containing">
        <Select label="Order" value={order} options={orders} onChange={(value) => change({ order: value })} />
      </SearchBox>
      <Filters />
    </>
  );
  return (
    <Panel
      title={`${count(corpus.documentCount, 'document')} in ${corpus.name}`}
      answer={answer}
      controls={controls}
    >
      {(data) => {
        const { documents } = data.corpus!;
        if (documents.totalCount === 0) return <Empty>No document matches.</Empty>;
        return (
          <>
            {documents.nodes.map((document) => (
              <DocumentCard key={document.id} document={document} />
            ))}
            <Pager size={PAGE_SIZE} list={documents} />
          </>
        );
      }}
    </Panel>
  );
}
