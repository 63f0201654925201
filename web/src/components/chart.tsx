import * as Plot from '@observablehq/plot';
import { useEffect, useRef, useState } from 'react';

const HUES = [
  '#4269d0',
  '#e0a010',
  '#ff725c',
  '#3fb3a0',
  '#3ca951',
  '#f078ab',
  '#a463f2',
  '#6fa8ec',
  '#9c6b4e',
  '#858a94',
];

export const colourOf = (index: number) => HUES[index % HUES.length];

/** A plot as wide as its place. `onPick` gets the datum under the pointer at a click. */
export function Chart<Datum>({
  label,
  options,
  onPick,
}: {
  label: string;
  options: Plot.PlotOptions;
  onPick?(datum: Datum): void;
}) {
  const place = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(place.current!);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (width === 0) return;
    const plot = Plot.plot({
      width,
      height: 240,
      marginLeft: 52,
      marginBottom: 36,
      ariaLabel: label,
      style: { fontSize: '12px' },
      ...options,
    });
    // On the way down, before the plot takes the click to pin its tip.
    plot.addEventListener('pointerdown', () => plot.value && onPick?.(plot.value), { capture: true });
    place.current!.replaceChildren(plot);
  }, [width, options]);
  return <div className="chart" ref={place} />;
}
