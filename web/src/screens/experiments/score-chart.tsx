import * as Plot from '@observablehq/plot';
import { useAddress } from '../../address';
import { Chart } from '../../components/chart';
import { colourOf } from '../../components/colours';
import { Select } from '../../components/fields';
import { metricName } from '../../words/glossary';
import { scoreOf, seriesOf, type Candidate } from './leaderboard';

export function ScoreChart({ candidates, metrics }: { candidates: Candidate[]; metrics: string[] }) {
  const { get, change } = useAddress();
  const metric = metrics.find((name) => name === get('metric')) ?? metrics[0];
  const points = candidates
    .map((one) => ({
      series: seriesOf(one, candidates),
      topics: one.topicCount,
      score: scoreOf(one, metric),
    }))
    .filter(({ score }) => score !== undefined);
  const domain = [...new Set(points.map(({ series }) => series))].sort();
  const marks = [
    Plot.line(points, {
      x: 'topics',
      y: 'score',
      stroke: 'series',
      sort: 'topics',
      marker: 'dot',
      tip: true,
    }),
    domain.map((series, i) =>
      Plot.text([`— ${series}`], {
        frameAnchor: 'top-right',
        dy: 16 * (i - domain.length),
        fill: colourOf(i),
      }),
    ),
  ];
  const options = {
    height: 240 + 16 * domain.length,
    marginTop: 12 + 16 * domain.length,
    x: { label: 'Topics', tickFormat: 'd', interval: 1, type: 'linear' as const },
    y: { label: null, grid: true },
    color: { domain, range: domain.map((_, i) => colourOf(i)) },
    marks,
  };
  return (
    <>
      <div className="row">
        <Select
          label="Score to draw"
          value={metric}
          options={metrics.map((name) => [name, metricName(name)])}
          onChange={(name) => change({ metric: name }, { replace: true })}
        />
      </div>
      <Chart label={`${metricName(metric)} by number of topics`} options={options} />
    </>
  );
}
