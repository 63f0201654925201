import * as Plot from '@observablehq/plot';
import { graphql, type ResultOf } from '../api/graphql';
import { count, percent } from '../words/format';
import { Chart } from './chart';

export const PrevalenceFields = graphql(`
  fragment PrevalenceFields on TopicPrevalence {
    group
    start
    end
    documentCount
    share
    low
    high
  }
`);

export type Prevalence = ResultOf<typeof PrevalenceFields>;

export const describeGroup = ({ group, share, low, high, documentCount }: Prevalence) =>
  `${group}: ${percent(share)} (${percent(low)} to ${percent(high)})\n${count(documentCount, 'document')}`;

/** A topic's share over time, with its interval. The line breaks where periods have no documents. */
export function TrendChart({
  label,
  periods,
  colour,
  height,
}: {
  label: string;
  periods: Prevalence[];
  colour: string;
  height?: number;
}) {
  let stretch = 0;
  const points = periods.map((period, i) => {
    if (i > 0 && period.start !== periods[i - 1].end) stretch++;
    return { ...period, time: new Date(period.start!), stretch };
  });
  const marks = [
    Plot.ruleY([0], { strokeOpacity: 0.3 }),
    Plot.areaY(points, { x: 'time', y1: 'low', y2: 'high', z: 'stretch', fill: colour, fillOpacity: 0.18 }),
    Plot.line(points, { x: 'time', y: 'share', z: 'stretch', stroke: colour }),
    Plot.dot(points, { x: 'time', y: 'share', r: 2, fill: colour, title: describeGroup, tip: true }),
  ];
  const y = { label: 'Share of documents', tickFormat: '~%', grid: true, ticks: 4 };
  return <Chart label={label} options={{ height: height ?? 200, x: { label: null }, y, marks }} />;
}
