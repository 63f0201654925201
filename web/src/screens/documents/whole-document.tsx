import { Fragment } from 'react';
import { useAddress } from '../../address';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';

import { DocumentCard, DocumentFields } from '../../components/document-card';
import { MixtureBars, MixtureFields } from '../../components/mixture-bars';
import { Empty } from '../../components/notices';
import { Panel } from '../../components/panel';
import { holderOf, useCorpus, useModel, useStudy } from '../../shell/study';
import { utcDate } from '../../words/format';
import { DocumentActions, WholeDocumentFields } from './document-actions';

const OneDocument = graphql(
  `
    query OneDocument($corpus: String!, $key: String!) {
      corpus(name: $corpus) {
        id
        document(key: $key) {
          ...WholeDocumentFields
        }
      }
    }
  `,
  [WholeDocumentFields],
);

const DocumentTopics = graphql(
  `
    query DocumentTopics($corpus: String!, $key: String!, $model: String!) {
      corpus(name: $corpus) {
        id
        document(key: $key) {
          id
          mixture(model: $model) {
            ...MixtureFields
          }
          similarDocuments(model: $model, first: 3) {
            document {
              ...DocumentFields
            }
          }
        }
      }
    }
  `,
  [MixtureFields, DocumentFields],
);

function Topics({ documentKey }: { documentKey: string }) {
  const model = useModel().name;

  const answer = useAnswer(DocumentTopics, { corpus: useCorpus().name, key: documentKey, model });
  return (
    <Panel title={`Its topics in “${model}”`} answer={answer}>
      {(data) => {
        const { mixture, similarDocuments } = data.corpus!.document!;
        if (!mixture?.topics.length) return <Empty>The model knows none of its words.</Empty>;
        return (
          <>
            <MixtureBars topics={mixture.topics} />
            <h3>Documents like it</h3>
            {similarDocuments?.map(({ document }) => (
              <DocumentCard key={document.id} document={document} />
            ))}
          </>
        );
      }}
    </Panel>
  );
}

export function WholeDocument() {
  const { model, models } = useStudy();
  const key = useAddress().get('key') ?? '';
  const answer = useAnswer(OneDocument, { corpus: useCorpus().name, key });
  const found = answer.problem ? undefined : answer.data?.corpus?.document;
  const hasTopics = model?.status === 'SUCCEEDED' && holderOf(models, model.name) === model;
  return (
    <div className="pair uneven">
      <Panel title={found?.title ?? 'Text'} answer={answer}>
        {() => {
          if (!found) return <Empty>There is no such document. It may have been deleted.</Empty>;
          const { text, date, tags, url, metadata } = found;
          const own = { Date: date && utcDate(date), Tags: tags.join(', '), Link: url, Key: key };
          const facts = [...Object.entries(own), ...Object.entries(metadata as object)].filter(
            ([, value]) => value !== null && value !== '',
          );
          return (
            <>
              <p className="whole">{text}</p>
              <dl>
                {facts.map(([name, value], i) => (
                  <Fragment key={i}>
                    <dt>{name}</dt>
                    <dd>{typeof value === 'string' ? value : JSON.stringify(value)}</dd>
                  </Fragment>
                ))}
              </dl>
              <DocumentActions document={found} />
            </>
          );
        }}
      </Panel>
      {found && hasTopics && <Topics documentKey={key} />}
    </div>
  );
}
