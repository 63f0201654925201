import { Fragment, type ComponentProps } from 'react';

export interface Mark extends Pick<ComponentProps<'mark'>, 'className' | 'style' | 'title'> {
  start: number;
  end: number;
}

/** A text with stretches of it highlighted. Marks are in order; one that overlaps the last is passed over. */
export function MarkedText({ text, marks }: { text: string; marks: readonly Mark[] }) {
  let written = 0;
  const pieces = marks.map(({ start, end, ...look }) => {
    if (start < written) return null;
    const before = text.slice(written, start);
    written = end;
    return (
      <Fragment key={start}>
        {before}
        <mark {...look}>{text.slice(start, end)}</mark>
      </Fragment>
    );
  });
  return (
    <>
      {pieces}
      {text.slice(written)}
    </>
  );
}
