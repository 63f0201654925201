import * as Plot from '@observablehq/plot';
import { graphql } from '../api/graphql';
import { isRunning, useJob, useQuery, type Step } from '../api/hooks';
import { Chart, colourOf } from '../components/chart';
import { JobProgress } from '../components/job-progress';
import { Empty, Failure, Panel } from '../components/panel';
import { linkTo } from '../route';

const ModelTrace = graphql(`
  query ModelTrace($id: ID!) {
    node(id: $id) {
      __typename
      ... on Model {
        id
        name
        status
        error
        topicCount
        trace {
          stoppedBy
          earlierStops {
            rule
            iteration
          }
          steps {
            iteration
            logLikelihood
            cost
            allowance
            residual
          }
        }
      }
    }
  }
`);

interface Stop {
  rule: string;
  iteration: number;
}

function Curves({ steps, stops }: { steps: Step[]; stops: Stop[] }) {
  if (steps.length === 0) return <Empty>No iteration has run yet.</Empty>;
  const x = {
    label: 'Iteration',
    tickFormat: (tick: number) => (Number.isInteger(tick) ? String(tick) : ''),
  };
  const line = (y: keyof Step, stroke: string) =>
    Plot.line(steps, { x: 'iteration', y, stroke, tip: true, marker: steps.length < 30 && 'dot' });
  if (steps[0].logLikelihood === null) {
    return (
      <Chart
        label="Residual"
        options={{ x, y: { label: 'Residual', grid: true }, marks: [line('residual', colourOf(0))] }}
      />
    );
  }
  const rules = Plot.ruleX(stops, { x: 'iteration', strokeDasharray: '3 3', strokeOpacity: 0.6 });
  const names = stops.map(({ rule, iteration }, i) => {
    const late = iteration > steps.length / 2;
    return Plot.text([rule], {
      x: iteration,
      frameAnchor: 'bottom',
      textAnchor: late ? 'end' : 'start',
      dx: late ? -5 : 5,
      dy: -8 - 16 * i,
    });
  });
  const color = { domain: ['CN (cost)', 'MAN (allowance)'], range: [colourOf(2), colourOf(3)], legend: true };
  return (
    <>
      <Chart
        label="Log-likelihood"
        options={{
          x,
          y: { label: 'Log-likelihood', tickFormat: '~s', grid: true },
          marks: [line('logLikelihood', colourOf(0)), rules, names],
        }}
      />
      <Chart
        label="CN and MAN"
        options={{
          x,
          y: { label: 'Iterations', grid: true },
          color,
          marks: [line('cost', colourOf(2)), line('allowance', colourOf(3)), rules],
        }}
      />
    </>
  );
}

/** A fit's curves: live while it runs, and with each rule's stopping point once it has ended. */
export function FitTrace({ id }: { id?: string }) {
  const query = useQuery(ModelTrace, { id: id ?? '' }, { skip: !id });
  const model = query.data?.node?.__typename === 'Model' ? query.data.node : undefined;
  const live = useJob(model);
  return (
    <Panel title="Trace" query={query} hint="Start a fit to watch its curves here.">
      {() => {
        if (!model) return <Empty>This model has been deleted.</Empty>;
        if (isRunning(model))
          return (
            <>
              <JobProgress id={model.id} progress={live.progress} />
              <Curves steps={live.steps} stops={[]} />
            </>
          );
        const { steps, stoppedBy, earlierStops } = model.trace;
        if (!stoppedBy) return <Failure error={model.error ?? 'The fit was cancelled.'} />;
        return (
          <>
            <p role="status">
              {model.topicCount} topics, stopped by {stoppedBy} after {steps.length} iterations.{' '}
              <a href={linkTo('topics', { model: model.name })}>See the topics</a>.
            </p>
            <Curves steps={steps} stops={[...earlierStops, { rule: stoppedBy, iteration: steps.length }]} />
          </>
        );
      }}
    </Panel>
  );
}
