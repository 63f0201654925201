import { useState, type ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql';

export const DocumentFields = graphql(`
  fragment DocumentFields on Document {
    key
    title
    text
    tags
    date
  }
`);

const SHOWN = 260;

/** `excerpt` stands in for the start of the text, and `children` go below it. */
export function DocumentCard({
  document,
  excerpt,
  children,
}: {
  document: ResultOf<typeof DocumentFields>;
  excerpt?: ReactNode;
  children?: ReactNode;
}) {
  const { key, title, text, tags, date } = document;
  const [open, setOpen] = useState(false);
  return (
    <article className="document">
      <h3>{title ?? key}</h3>
      <p className="note">
        {date?.slice(0, 10)}{' '}
        {tags.map((tag) => (
          <span className="chip" key={tag}>
            {tag}
          </span>
        ))}
      </p>
      <p className={open ? 'whole' : undefined}>
        {open ? text : (excerpt ?? text.slice(0, SHOWN))}{' '}
        {text.length > SHOWN && (
          <button className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? 'less' : '… more'}
          </button>
        )}
      </p>
      {children}
    </article>
  );
}
