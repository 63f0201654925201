import { groupByPeriod, type Time } from '../groups.js';
import { findEffects, isClear, type Effect } from './effects.js';
import type { Responses } from './regression.js';

export interface Trends {
  /** The slopes per year whose adjusted p-value is under 0.05, steepest first. */
  readonly rising: Effect[];
  readonly falling: Effect[];
}

/** With fewer periods than this, they cannot show how periods vary, and documents are taken as independent. */
const LEAST_PERIODS = 5;

/** Documents of one period answer the same events, so errors are clustered by period. */
export async function findTrends(
  rows: readonly number[],
  shares: Responses,
  times: readonly Time[],
): Promise<Trends> {
  const periods = await groupByPeriod(rows.map((row) => times[row]));
  if (periods.length < 2 || rows.length < 3) return { rising: [], falling: [] };
  const fields: Record<string, unknown[]> = { date: [], period: [] };
  rows.forEach((row) => (fields.date[row] = fields.period[row] = undefined));
  for (const period of periods) {
    for (const row of period.rows.map((place) => rows[place])) {
      fields.date[row] = new Date(times[row]!);
      fields.period[row] = period.group;
    }
  }
  const clusterBy = periods.length >= LEAST_PERIODS ? 'period' : undefined;
  const effects = await findEffects(rows, shares, async (name) => fields[name], { of: 'date', clusterBy });
  const clear = effects.filter(isClear).sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate));
  return {
    rising: clear.filter(({ estimate }) => estimate > 0),
    falling: clear.filter(({ estimate }) => estimate < 0),
  };
}
