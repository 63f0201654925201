import { mutate } from '../../api/client';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { isUnfinished, JobFields } from '../../api/jobs';
import { ActionButton } from '../../components/actions';
import { JobState } from '../../components/job-state';
import { Warning } from '../../components/notices';
import { Panel } from '../../components/panel';
import { Table } from '../../components/table';
import { count, percent } from '../../words/format';
import { inPlainWords } from '../../words/messages';

const TaggerScores = graphql(
  `
    query TaggerScores($corpus: String!, $tagger: String!) {
      corpus(name: $corpus) {
        id
        tagger(name: $tagger) {
          id
          evaluations(first: 200) {
            nodes {
              ...JobFields
              scores {
                method
                metric
                group
                value
                note
              }
            }
          }
        }
      }
    }
  `,
  [JobFields],
);

const EvaluateTagger = graphql(`
  mutation EvaluateTagger($corpus: String!, $tagger: String!) {
    evaluateTagger(input: { corpus: $corpus, tagger: $tagger, cutoffs: [1, 5] }) {
      id
    }
  }
`);

const METHODS = {
  LEARNED: 'Learned ranking',
  TOPIC_NEIGHBOURS: 'Documents with like topics',
  TFIDF_NEIGHBOURS: 'Documents with like words',
  KEYWORDS: 'The tag is in the text',
};

const METRICS = {
  PRECISION_AT_1: 'First tag is right (precision at 1)',
  RECALL_AT_5: 'True tags in the first five (recall at 5)',
};

export function Quality(names: { corpus: string; tagger: string }) {
  return (
    <Panel title="How good is it?" answer={useAnswer(TaggerScores, names)}>
      {(data) => {
        const evaluation = data.corpus!.tagger!.evaluations.nodes.at(-1);
        const scores = evaluation?.scores.filter(({ group }) => group === null) ?? [];
        const cell = (method: string, metric: string) => {
          const value = scores.find((score) => score.method === method && score.metric === metric)?.value;
          return (
            <td key={metric} className="number">
              {typeof value === 'number' ? percent(value) : '–'}
            </td>
          );
        };
        const tested = scores.find(({ metric }) => metric === 'DOCUMENTS')?.value;
        const notes = [...new Set(scores.flatMap(({ note }) => note ?? []))];
        const head = ['Method', ...Object.values(METRICS)].map((title, i) => (
          <th key={title} className={i > 0 ? 'number' : undefined}>
            {title}
          </th>
        ));
        return (
          <>
            {evaluation && <JobState job={evaluation} title="The test" />}
            {notes.map((note) => (
              <Warning key={note}>{inPlainWords(note)}</Warning>
            ))}
            {tested ? (
              <>
                <Table label="Scores" head={head}>
                  {Object.entries(METHODS).map(([method, title]) => (
                    <tr key={method}>
                      <th scope="row">{title}</th>
                      {Object.keys(METRICS).map((metric) => cell(method, metric))}
                    </tr>
                  ))}
                </Table>
                <p className="note">
                  Tested on {count(tested, 'document')} that it did not learn from. Unless it was told
                  otherwise, a tagger suggests by its learned ranking.
                </p>
              </>
            ) : (
              <p className="note">
                A test hides some of the tagged documents, learns from the rest, and checks its suggestions.
              </p>
            )}
            <div className="buttons">
              <ActionButton disabled={isUnfinished(evaluation)} run={() => mutate(EvaluateTagger, names)}>
                Test it
              </ActionButton>
            </div>
          </>
        );
      }}
    </Panel>
  );
}
