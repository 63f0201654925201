import type { ReactNode } from 'react';
import { decimal } from '../words/format';
import { BLUE } from './colours';

export interface Bar {
  label: ReactNode;
  value: number;
  colour?: string;
  /** Shown after the number. */
  action?: ReactNode;
}

interface Props {
  bars: Bar[];
  format?(value: number): string;
  max?: number;
}

/** A list of labelled bars. If any is negative, zero is in the middle, and those run left and are hatched. */
export function Bars({ bars, format = decimal, max }: Props) {
  const longest = max ?? Math.max(...bars.map(({ value }) => Math.abs(value)));
  const zero = bars.some(({ value }) => value < 0) ? 50 : 0;
  return (
    <ol className="bars">
      {bars.map(({ label, value, colour = BLUE, action }, i) => {
        const width = ((100 - zero) * Math.abs(value)) / (longest || 1);
        const left = value < 0 ? zero - width : zero;
        return (
          <li key={i}>
            <span className="label">{label}</span>
            <span className="track">
              <span
                className={value < 0 ? 'negative' : undefined}
                style={{ left: `${left}%`, width: `${width}%`, color: colour }}
              />
            </span>
            <span className="number">{format(value)}</span>
            <span>{action}</span>
          </li>
        );
      })}
    </ol>
  );
}
