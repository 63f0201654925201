import { graphql } from '../api/graphql';
import { useQuery } from '../api/hooks';
import { Bars, percent } from '../components/bars';
import { DocumentCard, DocumentFields } from '../components/document-card';
import { ParameterBox } from '../components/fields';
import { Empty, Panel } from '../components/panel';
import { linkTo, useRoute } from '../route';

const SimilarTerms = graphql(`
  query SimilarTerms($corpus: String!, $model: String!, $term: String!) {
    corpus(name: $corpus) {
      model(name: $model) {
        similarTerms(term: $term, first: 20) {
          term
          score
        }
      }
    }
  }
`);

const Senses = graphql(
  `
    query Senses($corpus: String!, $model: String!, $term: String!) {
      corpus(name: $corpus) {
        model(name: $model) {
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
    }
  `,
  [DocumentFields],
);

export function Terms(chosen: { corpus: string; model: string }) {
  const { term = '' } = useRoute().parameters;
  const [variables, typing] = [
    { ...chosen, term },
    { skip: !term.trim(), delay: 250 },
  ];
  return (
    <div className="pair">
      <Panel
        title="Similar terms"
        query={useQuery(SimilarTerms, variables, typing)}
        controls={<ParameterBox name="term" label="A term" />}
        hint="Type a word to see the terms that keep the same company."
      >
        {(data) => (
          <Bars
            max={1}
            bars={data.corpus!.model!.similarTerms!.map(({ term, score }) => ({
              label: <a href={linkTo('terms', { term })}>{term}</a>,
              value: score,
            }))}
          />
        )}
      </Panel>
      <Panel
        title="Senses"
        query={useQuery(Senses, variables, typing)}
        hint="The meanings that the word has in this corpus appear here."
      >
        {(data) => {
          const senses = data.corpus!.model!.senses!;
          if (senses.length === 0) return <Empty>No document uses this term.</Empty>;
          return senses.map(({ index, label, share, terms, examples }) => (
            <div className="group" key={index}>
              <h3>
                {label} <span className="note">{percent(share)}</span>
              </h3>
              <p>
                {terms.map(({ term }) => (
                  <a className="chip" key={term} href={linkTo('terms', { term })}>
                    {term}
                  </a>
                ))}
              </p>
              {examples.map((document) => (
                <DocumentCard key={document.key} document={document} />
              ))}
            </div>
          ));
        }}
      </Panel>
    </div>
  );
}
