/** The report's figures, as SVG that needs no script. */
import { isClear, type Effect } from '../effects/effects.js';
import type { Group } from '../groups.js';
import type { Prevalence } from '../prevalence.js';
import { html, percent, type Html } from './html.js';

const WIDTH = 300;
/** The frame of a time chart, with room for its labels to the left and below. */
const LEFT = 44;
const TOP = 8;
const BOTTOM = 112;

const rounded = (coordinate: number) => coordinate.toFixed(1);

export const bar = (part: number): Html =>
  html`<svg class="bar" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
    <rect class="mark" width="${rounded(100 * part)}" height="10" />
  </svg>`;

/** An estimate and its interval on an axis from −`reach` to `reach`. */
export function intervalFigure(effect: Effect, reach: number): Html {
  const x = (value: number) => rounded(100 + 94 * Math.max(-1.1, Math.min(1.1, value / reach)));
  const { estimate, low, high } = effect;
  return html`<svg
    class="interval ${isClear(effect) ? 'clear' : 'unclear'}"
    viewBox="0 0 200 20"
    aria-hidden="true"
  >
    <line class="axis" x1="100" x2="100" y1="0" y2="20" />
    <line class="line" x1="${x(low ?? estimate)}" x2="${x(high ?? estimate)}" y1="10" y2="10" />
    <circle class="mark" cx="${x(estimate)}" cy="10" r="3.5" />
  </svg>`;
}

/** A topic's share in each period, with its interval. A period with no documents has no mark, which a zero has. */
export function timeFigure(periods: readonly (Group & Prevalence)[], topic: number): Html {
  const first = periods[0];
  const last = periods.at(-1)!;
  const span = Number(last.end) - Number(first.start);
  const x = (time?: Date) => LEFT + ((WIDTH - LEFT) * (Number(time) - Number(first.start))) / span;
  const top = Math.min(1, 1.25 * Math.max(0.004, ...periods.map(({ shares }) => shares[topic])));
  const y = (share: number) => BOTTOM - (BOTTOM - TOP) * Math.min(1, share / top);
  const marks = periods.map(({ start, end, shares, lows, highs }) => {
    const from = rounded(x(start));
    const to = rounded(x(end));
    return {
      band: `M${from} ${rounded(y(lows[topic]))}H${to}V${rounded(y(highs[topic]))}H${from}Z`,
      step: `M${from} ${rounded(y(shares[topic]))}H${to}`,
    };
  });
  return html`<svg
    class="time"
    viewBox="0 0 ${WIDTH} 130"
    role="img"
    aria-label="Its share from ${first.group} to ${last.group}"
  >
    <path class="band" d="${marks.map(({ band }) => band)}" />
    <path class="axis" d="M${LEFT} ${TOP}V${BOTTOM}H${WIDTH}" />
    <path class="line" d="${marks.map(({ step }) => step)}" />
    <text x="${LEFT - 4}" y="${TOP + 6}" text-anchor="end">${percent(top)}</text>
    <text x="${LEFT - 4}" y="${BOTTOM}" text-anchor="end">0</text>
    <text x="${LEFT}" y="127">${first.group}</text>
    <text x="${WIDTH}" y="127" text-anchor="end">${last.group}</text>
  </svg>`;
}
