import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { graphql, type SchemaType } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { isUnfinished, JobFields } from '../../api/jobs';
import { Form, type Values } from '../../components/actions';
import { Input, Select, Tick } from '../../components/fields';
import { Panel } from '../../components/panel';
import { useCorpus, useStudy } from '../../shell/study';
import { localTime } from '../../words/format';
import { methodName, STATUSES } from '../../words/glossary';
import { useCleaning } from '../cleaning/choices';
import { Results } from './results';
import { readTopicCounts } from './topic-counts';

const ExperimentList = graphql(
  `
    query ExperimentList($corpus: String!) {
      corpus(name: $corpus) {
        id
        experiments(first: 1000) {
          nodes {
            ...JobFields
            name
          }
        }
      }
    }
  `,
  [JobFields],
);

const RunExperiment = graphql(`
  mutation RunExperiment($input: ExperimentInput!) {
    runExperiment(input: $input) {
      id
    }
  }
`);

export function Experiments() {
  const { plugins } = useStudy();
  const { get, change } = useAddress();
  const { stopWords, languages } = useCleaning();
  const corpus = useCorpus().name;
  const answer = useAnswer(ExperimentList, { corpus });
  const experiments = answer.data?.corpus?.experiments.nodes ?? [];
  // A name can pass to a later experiment, so each is shown by its id.
  const shown = get('job') ?? experiments.at(-1)?.id;

  const run = (values: Values) => {
    const algorithms = values
      .all('plugin')
      .map((plugin) => ({ [plugin]: {} }) as SchemaType<'AlgorithmInput'>);
    if (algorithms.length === 0) throw new Error('Tick at least one method.');
    const pipelines = [{ stopWords, languages }];
    return mutate(RunExperiment, {
      input: {
        corpus,
        name: values('name'),
        algorithms,
        pipelines,
        topics: readTopicCounts(values('topics')),
      },
    });
  };
  const chooser = experiments.length > 1 && (
    <div className="row">
      <Select
        label="Experiment"
        value={shown}
        onChange={(id) => change({ job: id })}
        options={experiments
          .toReversed()
          .map(({ id, name, status, createdAt }) => [
            id,
            `${name} · ${localTime(createdAt)} · ${STATUSES[status]}`,
          ])}
      />
    </div>
  );
  return (
    <div className="stack">
      <Panel title="What to try" answer={answer}>
        {() => (
          <Form
            submit="Run"
            run={run}
            onDone={({ runExperiment }) => change({ job: runExperiment.id })}
            obstacle={experiments.some(isUnfinished) && 'An experiment on this corpus is running.'}
          >
            <fieldset>
              <legend>Methods</legend>
              {plugins.map(({ name }) => (
                <Tick key={name} name="plugin" value={name} defaultChecked={name === 'lda'}>
                  {methodName(name)}
                </Tick>
              ))}
            </fieldset>
            <div className="fields wide">
              <Input
                label="Numbers of topics"
                name="topics"
                required
                defaultValue="5, 10, 20, 40"
                note="A list, or a range such as 5-20 or 10-100 by 10."
              />
              <Input label="Name" name="name" required defaultValue="experiment" />
            </div>
          </Form>
        )}
      </Panel>
      <Results id={shown} chooser={chooser} />
    </div>
  );
}
