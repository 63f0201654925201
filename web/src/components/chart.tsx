/** Figures are single SVG elements with their labels inside, so that a saved one is just what was on the screen. */
import * as Plot from '@observablehq/plot';
import { useEffect, useRef, useState } from 'react';
import { save } from '../api/files';

export const plot = (options: Plot.PlotOptions) =>
  Plot.plot({
    height: 220,
    marginLeft: 48,
    marginBottom: 34,
    marginTop: 26,
    style: { fontSize: '12px', fontFamily: 'inherit' },
    ...options,
  });

export function SaveFigure({ name, figure }: { name: string; figure(): Element }) {
  const saveIt = () => {
    const copy = figure().cloneNode(true) as SVGElement;
    Object.assign(copy.style, {
      background: 'white',
      color: 'black',
      fontFamily: getComputedStyle(document.body).fontFamily,
    });
    copy.removeAttribute('aria-hidden');
    save(`${name}.svg`, new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' }));
  };
  return (
    <button className="link note" onClick={saveIt}>
      Save figure
    </button>
  );
}

/** A ref for an element, and the element's width once it is known. */
export function useWidth() {
  const place = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(place.current!);
    return () => observer.disconnect();
  }, []);
  return { place, width };
}

/** A plot as wide as its place. */
export function Chart({ label, options }: { label: string; options: Plot.PlotOptions }) {
  const { place, width } = useWidth();
  useEffect(() => {
    if (width === 0) return;
    const figure = plot({ width, ...options });
    figure.ariaHidden = 'true';
    place.current!.replaceChildren(figure);
  }, [width, options]);
  return (
    <figure>
      <div ref={place} role="img" aria-label={label} />
      <figcaption>
        <span className="note">{label}</span>
        <SaveFigure name={label} figure={() => place.current!.firstElementChild!} />
      </figcaption>
    </figure>
  );
}
