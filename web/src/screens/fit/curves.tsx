import * as Plot from '@observablehq/plot';
import type { Step } from '../../api/jobs';
import { Chart } from '../../components/chart';
import { BLUE, GREEN, RED } from '../../components/colours';
import { count } from '../../words/format';

const x = { label: 'Iteration', tickFormat: (tick: number) => (Number.isInteger(tick) ? String(tick) : '') };

/** A fit's progress by iteration. `stops` are where stopping rules held. */
export function Curves({ steps, stops = [] }: { steps: Step[]; stops?: number[] }) {
  if (steps.length === 0) return null;
  const line = (y: keyof Step, stroke: string) =>
    Plot.line(steps, { x: 'iteration', y, stroke, tip: true, marker: steps.length < 30 && 'dot' });
  const over = `over ${count(steps.length, 'iteration')}`;
  if (steps[0].logLikelihood === null)
    return (
      <Chart
        label={`What is left to settle (residual), ${over}`}
        options={{ x, y: { label: 'Residual', grid: true }, marks: [line('residual', BLUE)] }}
      />
    );

  const rules = Plot.ruleX(stops, { strokeDasharray: '3 3', strokeOpacity: 0.6 });
  const key = (words: string, fill: string, row: number) =>
    Plot.text([words], { frameAnchor: 'top-left', dx: 8, dy: 16 * row, fill });
  const costs = [
    line('cost', RED),
    line('allowance', GREEN),
    key('— Weak steps in a row (cost, CN)', RED, 0),
    key('— How many are allowed (allowance, MAN)', GREEN, 1),
  ];
  return (
    <>
      <Chart
        label={`How well the model explains the text (log-likelihood), ${over}`}
        options={{
          marginLeft: 60,
          x,
          y: { label: 'Higher is better', tickFormat: '~s', grid: true },
          marks: [line('logLikelihood', BLUE), rules],
        }}
      />
      <details>
        <summary>When further steps stop paying</summary>
        <Chart
          label="The cost-performance rule would stop where the lines cross"
          options={{ x, y: { label: 'Iterations', grid: true }, marks: [...costs, rules] }}
        />
      </details>
    </>
  );
}
