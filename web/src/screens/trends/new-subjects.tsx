import { useNavigate } from 'react-router';
import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { ActionButton } from '../../components/actions';
import { DocumentCard, DocumentFields } from '../../components/document-card';
import { Panel } from '../../components/panel';
import { useCorpus, useModel } from '../../shell/study';
import { count } from '../../words/format';
import { RefitModel } from '../fit/fit-input';

const EmergingTopics = graphql(
  `
    query EmergingTopics($model: ID!) {
      model(id: $model) {
        id
        emergingTopics {
          documentCount
          terms(first: 8) {
            term
          }
          representativeDocuments(first: 2) {
            document {
              ...DocumentFields
            }
          }
        }
      }
    }
  `,
  [DocumentFields],
);

export function NewSubjects() {
  const { id, name, stale } = useModel();
  const { to } = useAddress();
  const navigate = useNavigate();
  const corpus = useCorpus().name;
  return (
    <Panel title="New since the fit (emerging topics)" answer={useAnswer(EmergingTopics, { model: id })}>
      {({ model }) => {
        if (!stale)
          return (
            <p className="note">
              No document has been added since the fit. Import more, and their new subjects show here.
            </p>
          );
        const subjects = model.emergingTopics!;
        const seedTopics = subjects.map(({ terms }) => ({ words: terms.map(({ term }) => term) }));
        const update = () =>
          mutate(RefitModel, { input: { corpus, model: id, warmStart: true, seedTopics } });
        return (
          <>
            {subjects.length === 0 && <p>The model’s topics cover all that has been added since.</p>}
            <div className="pair">
              {subjects.map(({ documentCount, representativeDocuments }, i) => (
                <div key={i}>
                  <h3>{seedTopics[i].words.join(', ')}</h3>
                  <p className="note">{count(documentCount, 'new document')}</p>
                  {representativeDocuments.map(({ document }) => (
                    <DocumentCard key={document.id} document={document} />
                  ))}
                </div>
              ))}
            </div>
            <div className="buttons">
              <ActionButton
                className="primary"
                run={update}
                onDone={({ refitModel }) => navigate(to('fit', { job: refitModel.id, model: name }))}
              >
                Update the model
              </ActionButton>
              <span className="note">
                Its topics keep their numbers and names, and each new subject becomes a topic.
              </span>
            </div>
          </>
        );
      }}
    </Panel>
  );
}
