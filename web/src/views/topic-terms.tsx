import { graphql, request } from '../api/graphql';
import { useAction, useQuery } from '../api/hooks';
import { Bars, percent } from '../components/bars';
import { colourOf } from '../components/chart';
import { Field, Form } from '../components/fields';
import { Panel } from '../components/panel';
import { linkTo, setParameters, useRoute } from '../route';

const RelevantTerms = graphql(`
  query RelevantTerms($corpus: String!, $model: String!, $topic: Int!, $lambda: Float!) {
    corpus(name: $corpus) {
      model(name: $model) {
        topic(index: $topic) {
          index
          label
          share
          terms(first: 15, ranking: RELEVANCE, lambda: $lambda) {
            term
            weight
            share
            overallShare
          }
        }
      }
    }
  }
`);

const LabelTopic = graphql(`
  mutation LabelTopic($corpus: String!, $model: String!, $topic: Int!, $label: String) {
    updateModel(corpus: $corpus, name: $model, input: { labels: [{ topic: $topic, label: $label }] }) {
      id
    }
  }
`);

export function TopicTerms(chosen: { corpus: string; model: string; topic: number }) {
  const lambda = Number(useRoute().parameters.lambda ?? 0.6);
  const action = useAction();
  const rename = (values: FormData) =>
    request(LabelTopic, { ...chosen, label: String(values.get('label')).trim() || null });
  return (
    <Panel title={`Topic ${chosen.topic}`} query={useQuery(RelevantTerms, { ...chosen, lambda })}>
      {(data) => {
        const { index, label, share, terms } = data.corpus!.model!.topic!;
        const bars = terms.map(({ term, weight, share: inTopic, overallShare }) => ({
          label: (
            <a href={linkTo('terms', { term })}>
              {weight < 0 && '− '}
              {term}
            </a>
          ),
          value: inTopic,
          behind: overallShare / share,
          colour: colourOf(index),
        }));
        return (
          <>
            <div className="inline">
              <Form action={action} submit="Rename" onSubmit={rename}>
                <input key={`${index} ${label}`} name="label" aria-label="Topic label" defaultValue={label} />
              </Form>
            </div>
            <Bars bars={bars} format={percent} />
            <Field
              label={`Relevance λ = ${lambda.toFixed(1)}`}
              note="From the topic's most distinctive terms to its most frequent. Grey is a term's use in all topics."
            >
              <input
                type="range"
                min={0}
                max={1}
                step={0.1}
                value={lambda}
                onChange={({ target }) => setParameters({ lambda: target.value })}
              />
            </Field>
          </>
        );
      }}
    </Panel>
  );
}
