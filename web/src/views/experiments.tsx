import * as Plot from '@observablehq/plot';
import { graphql, request, type ResultOf, type VariablesOf } from '../api/graphql';
import { isRunning, useAction, useJob, useQuery } from '../api/hooks';
import { Chart, colourOf } from '../components/chart';
import { Field, Form } from '../components/fields';
import { JobProgress } from '../components/job-progress';
import { Empty, Failure, Panel } from '../components/panel';
import { linkTo, setParameters, useRoute } from '../route';

const Setup = graphql(`
  query Setup($corpus: String!) {
    plugins {
      name
    }
    corpus(name: $corpus) {
      experiments(first: 200) {
        nodes {
          name
        }
      }
    }
  }
`);

const RunExperiment = graphql(`
  mutation RunExperiment($input: ExperimentInput!) {
    runExperiment(input: $input) {
      name
    }
  }
`);

const Leaderboard = graphql(`
  query Leaderboard($corpus: String!, $name: String!) {
    corpus(name: $corpus) {
      experiment(name: $name) {
        id
        status
        error
        criterion
        leaderboard {
          rank
          plugin
          topicCount
          weighting
          sampleSize
          scores {
            metric
            mean
            min
            max
          }
          runs {
            model {
              name
            }
          }
        }
      }
    }
  }
`);

type Candidates = NonNullable<
  NonNullable<ResultOf<typeof Leaderboard>['corpus']>['experiment']
>['leaderboard'];
type Algorithms = VariablesOf<typeof RunExperiment>['input']['algorithms'];

const seriesOf = ({ plugin, weighting, sampleSize }: Candidates[number]) =>
  [plugin, weighting, sampleSize].filter(Boolean).join(' · ');

function Results({ candidates, criterion }: { candidates: Candidates; criterion: string }) {
  const { metric = criterion } = useRoute().parameters;
  const metrics = [...new Set(candidates.flatMap(({ scores }) => scores.map((score) => score.metric)))];
  const scoreOf = ({ scores }: Candidates[number], name: string) =>
    scores.find((score) => score.metric === name);
  const points = candidates.map((candidate) => ({
    series: seriesOf(candidate),
    topics: candidate.topicCount,
    ...scoreOf(candidate, metric),
  }));
  const domain = [...new Set(points.map(({ series }) => series))].sort();
  const marks = [
    Plot.ruleX(points, { x: 'topics', y1: 'min', y2: 'max', stroke: 'series' }),
    Plot.line(points, { x: 'topics', y: 'mean', stroke: 'series', sort: 'topics', marker: 'dot', tip: true }),
  ];
  const color = { domain, range: domain.map((_, i) => colourOf(i)), legend: true };
  return (
    <div className="pair">
      <div>
        <select
          aria-label="Metric"
          value={metric}
          onChange={({ target }) => setParameters({ metric: target.value })}
        >
          {metrics.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Chart
          label={`${metric} against the number of topics`}
          options={{ height: 300, x: { label: 'Topics' }, y: { label: metric, grid: true }, color, marks }}
        />
      </div>
      <div className="scroll">
        <table className="numbers">
          <thead>
            <tr>
              <th>Model</th>
              <th>Topics</th>
              {metrics.map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {candidates.map((candidate, i) => (
              <tr key={i}>
                <td>
                  {candidate.rank ?? '–'}.{' '}
                  <a href={linkTo('topics', { model: candidate.runs[0].model?.name })}>
                    {seriesOf(candidate)}
                  </a>
                </td>
                <td>{candidate.topicCount}</td>
                {metrics.map((name) => (
                  <td key={name}>{scoreOf(candidate, name)?.mean.toFixed(3)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

export function Experiments({ corpus }: { corpus: string }) {
  const setup = useQuery(Setup, { corpus });
  const names = [...new Set(setup.data?.corpus!.experiments.nodes.map(({ name }) => name))];
  const name = useRoute().parameters.experiment ?? names.at(-1) ?? '';
  const query = useQuery(Leaderboard, { corpus, name }, { skip: !name });
  const experiment = query.data?.corpus!.experiment;
  const [{ progress }, action] = [useJob(experiment), useAction()];

  const run = async (values: FormData) => {
    const algorithms = values.getAll('plugin').map((plugin) => ({ [String(plugin)]: {} })) as Algorithms;
    const topics = (String(values.get('topics')).match(/\d+/g) ?? []).map(Number);
    const { runExperiment } = await request(RunExperiment, {
      input: { corpus, name: String(values.get('name')), algorithms, topics },
    });
    setParameters({ experiment: runExperiment.name });
  };
  const chooser = names.length > 1 && (
    <select
      aria-label="Experiment"
      value={name}
      onChange={({ target }) => setParameters({ experiment: target.value })}
    >
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <div className="stack">
      <Panel title="Which plugin, and how many topics?" query={setup}>
        {({ plugins }) => (
          <Form action={action} submit="Run" onSubmit={run}>
            <div className="fields">
              <Field label="Name">
                <input
                  key={names.length}
                  name="name"
                  required
                  defaultValue={`experiment ${names.length + 1}`}
                />
              </Field>
              <Field label="Topic counts">
                <input name="topics" required defaultValue="5, 10, 20, 40" />
              </Field>
              <fieldset>
                <legend>Plugins</legend>
                {plugins.map(({ name }) => (
                  <label key={name}>
                    <input type="checkbox" name="plugin" value={name} defaultChecked /> {name}
                  </label>
                ))}
              </fieldset>
            </div>
          </Form>
        )}
      </Panel>
      <Panel
        title="Leaderboard"
        query={query}
        controls={chooser}
        hint="Run an experiment to compare its models here."
      >
        {() => {
          const { id, error, criterion, leaderboard } = experiment!;
          if (isRunning(experiment)) return <JobProgress id={id} progress={progress} />;
          if (error) return <Failure error={error} />;
          return leaderboard.some(({ rank }) => rank) ? (
            <Results candidates={leaderboard} criterion={criterion} />
          ) : (
            <Empty>No run has a score.</Empty>
          );
        }}
      </Panel>
    </div>
  );
}
