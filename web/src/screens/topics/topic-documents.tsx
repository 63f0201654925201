import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { DocumentCard, DocumentFields, shortened } from '../../components/document-card';
import { useWeightFormat } from '../../components/links';
import { Empty } from '../../components/notices';
import { PageFields, Pager, usePage } from '../../components/pager';
import { Panel } from '../../components/panel';
import { useTabs } from '../../components/tabs';
import type { Chosen } from './topic-context';

const PAGE_SIZE = 10;

const DocumentsOfTopic = graphql(
  `
    query DocumentsOfTopic($model: ID!, $topic: Int!, $all: Boolean!, $first: Int, $after: String) {
      model(id: $model) {
        id
        topic(index: $topic) {
          id
          representativeDocuments(first: 4) @skip(if: $all) {
            ...Example
          }
          documents(first: $first, after: $after) @include(if: $all) {
            totalCount
            nodes {
              ...Example
            }
            pageInfo {
              ...PageFields
            }
          }
        }
      }
    }

    fragment Example on ScoredDocument {
      score
      passage {
        text
      }
      document {
        ...DocumentFields
      }
    }
  `,
  [DocumentFields, PageFields],
);

export function TopicDocuments(chosen: Chosen) {
  const { view, tabs } = useTabs('documents', { examples: 'Best examples', all: 'All, by weight' });
  const format = useWeightFormat();
  const answer = useAnswer(DocumentsOfTopic, { ...chosen, all: view === 'all', ...usePage(PAGE_SIZE) });
  return (
    <Panel title="Its documents" answer={answer} controls={<div className="row">{tabs}</div>}>
      {({ model }) => {
        const { documents, representativeDocuments } = model.topic!;
        const shown = documents?.nodes ?? representativeDocuments ?? [];
        if (shown.length === 0) return <Empty>No document has this topic.</Empty>;
        return (
          <>
            {shown.map(({ score, passage, document }) => (
              <DocumentCard
                key={document.id}
                document={document}
                excerpt={passage && shortened(passage.text)}
              >
                {documents && <strong>Weight {format(score)}</strong>}
              </DocumentCard>
            ))}
            {documents && <Pager size={PAGE_SIZE} list={documents} />}
          </>
        );
      }}
    </Panel>
  );
}
