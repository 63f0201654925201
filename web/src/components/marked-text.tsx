import { Fragment } from 'react';

export interface Mark {
  start: number;
  end: number;
  colour?: string;
  title?: string;
}

/** A text with stretches of it highlighted. Marks are in order; one that overlaps the last is passed over. */
export function MarkedText({ text, marks }: { text: string; marks: readonly Mark[] }) {
  let written = 0;
  const pieces = marks.map(({ start, end, colour, title }, i) => {
    if (start < written) return null;
    const before = text.slice(written, start);
    written = end;
    return (
      <Fragment key={i}>
        {before}
        <mark title={title} style={colour ? { background: `${colour}44`, borderColor: colour } : undefined}>
          {text.slice(start, end)}
        </mark>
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
