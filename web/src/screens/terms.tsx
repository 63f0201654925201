import { useAddress } from '../address';
import { graphql } from '../api/graphql';
import { useAnswer } from '../api/hooks';
import { Bars } from '../components/bars';
import { DocumentCard, DocumentFields } from '../components/document-card';
import { TermChips, TermLink } from '../components/links';
import { Empty } from '../components/notices';
import { Panel } from '../components/panel';
import { SearchBox } from '../components/search-box';
import { useModel } from '../shell/study';
import { percent } from '../words/format';

const SimilarTerms = graphql(`
  query SimilarTerms($model: ID!, $term: String!) {
    model(id: $model) {
      id
      similarTerms(term: $term, first: 20) {
        term
        score
      }
    }
  }
`);

const Senses = graphql(
  `
    query Senses($model: ID!, $term: String!) {
      model(id: $model) {
        id
        senses(term: $term) {
          index
          label
          share
          terms(first: 8) {
            term
          }
          examples(first: 1) {
            ...DocumentFields
          }
        }
      }
    }
  `,
  [DocumentFields],
);

export function Terms() {
  const variables = { model: useModel().id, term: useAddress().get('term')?.trim() ?? '' };
  const options = { skip: !variables.term };
  return (
    <div className="pair">
      <Panel
        title="Words that keep the same company"
        answer={useAnswer(SimilarTerms, variables, options)}
        controls={<SearchBox name="term" label="A word" />}
        hint="Type a word of the corpus."
      >
        {({ model }) => (
          <Bars
            bars={model.similarTerms!.map(({ term, score }) => ({
              label: <TermLink term={term} />,
              value: score,
            }))}
          />
        )}
      </Panel>
      <Panel
        title="Its meanings (senses)"
        answer={useAnswer(Senses, variables, options)}
        hint="The meanings that the word has in this corpus appear here."
      >
        {({ model }) => {
          if (!model.senses?.length) return <Empty>No document uses this word.</Empty>;
          return model.senses.map(({ index, label, share, terms, examples }) => (
            <div key={index}>
              <h3>
                {label} <span className="note">{percent(share)}</span>
              </h3>
              <TermChips terms={terms} />
              {examples.map((document) => (
                <DocumentCard key={document.id} document={document} />
              ))}
            </div>
          ));
        }}
      </Panel>
    </div>
  );
}
