import type { ReactNode } from 'react';
import { colourOf } from './chart';

export interface Bar {
  label: ReactNode;
  value: number;
  /** Drawn faintly behind the bar, for comparison. */
  behind?: number;
  colour?: string;
}

export const percent = (share: number) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;

export function Bars({
  bars,
  format = (value) => value.toFixed(2),
  max,
}: {
  bars: Bar[];
  format?(value: number): string;
  max?: number;
}) {
  const longest = max ?? Math.max(...bars.map(({ value, behind = 0 }) => Math.max(Math.abs(value), behind)));
  const width = (value: number) => `${(100 * Math.abs(value)) / (longest || 1)}%`;
  return (
    <ol className="bars">
      {bars.map(({ label, value, behind = 0, colour = colourOf(0) }, i) => (
        <li key={i}>
          <span className="label">{label}</span>
          <span className="track">
            <span style={{ width: width(behind) }} />
            <span style={{ width: width(value), background: colour }} />
          </span>
          <span className="number">{format(value)}</span>
        </li>
      ))}
    </ol>
  );
}
