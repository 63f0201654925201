import * as Plot from '@observablehq/plot';
import { Link } from 'react-router';
import { useAddress } from '../../address';
import { saveTable } from '../../api/files';
import { plot, SaveFigure } from '../../components/chart';
import { BLUE, GREY } from '../../components/colours';
import { Table } from '../../components/table';
import { decimal, points } from '../../words/format';
import { intervalOf, isClear, type Effect } from './effect';

const colourOf = (effect: Effect) => (isClear(effect) ? BLUE : GREY);
const chance = (p: number | null) => (p === null ? '–' : p < 0.001 ? '< 0.001' : decimal(p, 3));

/** An estimate and its interval, on a scale from −`reach` to `reach`. */
function Interval({ effect, reach }: { effect: Effect; reach: number }) {
  const at = (value: number | null) => `${50 + (47 * (value ?? effect.estimate)) / reach}%`;
  return (
    <svg className="interval" aria-hidden stroke={colourOf(effect)}>
      <line x1="50%" x2="50%" y2="100%" stroke={GREY} strokeOpacity={0.5} />
      <line x1={at(effect.low)} x2={at(effect.high)} y1="50%" y2="50%" strokeWidth={2} />
      <circle cx={at(effect.estimate)} cy="50%" r={3.5} fill={colourOf(effect)} />
    </svg>
  );
}

/** The table's intervals as one figure, for a paper or a slide. */
function figureOf(effects: Effect[], title: string) {
  const y = ({ topic }: Effect) => `${topic.index}. ${topic.label}`;
  return plot({
    width: 760,
    height: 70 + 22 * effects.length,
    marginLeft: 280,
    x: { label: `${title}, in percentage points`, percent: true, grid: true },
    y: { label: null, domain: effects.map(y) },
    color: { type: 'identity' },
    marks: [
      Plot.ruleX([0]),
      Plot.ruleY(effects, { y, x1: 'low', x2: 'high', stroke: colourOf, strokeWidth: 2 }),
      Plot.dot(effects, { y, x: 'estimate', fill: colourOf }),
    ],
  });
}

export function EffectTable({
  effects,
  title,
  chosen,
}: {
  effects: Effect[];
  title: string;
  chosen: number;
}) {
  const { here } = useAddress();
  const reach =
    Math.max(
      ...effects.flatMap(({ estimate, low, high }) => [estimate, low ?? 0, high ?? 0].map(Math.abs)),
    ) || 1;
  const rows = () =>
    effects.map(({ topic, level, reference, estimate, low, high, pValue, adjustedPValue }) => ({
      topic: topic.index,
      label: topic.label,
      level,
      reference,
      estimate,
      low,
      high,
      pValue,
      adjustedPValue,
    }));
  const head = (
    <>
      <th>Topic</th>
      <th>Less · more</th>
      <th className="number">Points</th>
      <th className="number">95% interval</th>
      <th className="number">Adjusted p</th>
    </>
  );
  return (
    <>
      <Table label={title} className="topics effects" head={head}>
        {effects.map((effect) => (
          <tr key={effect.topic.id} className={isClear(effect) ? 'clear' : undefined}>
            <th scope="row">
              <Link to={here({ topic: effect.topic.index })} aria-current={effect.topic.index === chosen}>
                {effect.topic.label}
              </Link>
            </th>
            <td>
              <Interval effect={effect} reach={reach} />
            </td>
            <td className="number">{points(effect.estimate, reach)}</td>
            <td className="number note">{intervalOf(effect, reach)}</td>
            <td className="number">{chance(effect.adjustedPValue)}</td>
          </tr>
        ))}
      </Table>
      <div className="caption">
        <span className="note">
          In percentage points of a document. Clear differences come first, in bold: their p is under 0.05
          after allowing for testing every topic. The intervals take the topics as given.
        </span>
        <button className="link note" onClick={() => saveTable(title, rows())}>
          Save table
        </button>
        <SaveFigure name={title} figure={() => figureOf(effects, title)} />
      </div>
    </>
  );
}
