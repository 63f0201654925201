import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAddress } from '../address';
import { graphql, type ResultOf } from '../api/graphql';
import { utcDate } from '../words/format';

export const DocumentFields = graphql(`
  fragment DocumentFields on Document {
    id
    key
    title
    text
    tags
    date
  }
`);

export const EXCERPT_LENGTH = 260;

/** The start of a text, cut between words where it has spaces. */
export function shortened(text: string): string {
  const characters = [...text.slice(0, 2 * EXCERPT_LENGTH + 1)];
  return characters.length > EXCERPT_LENGTH
    ? `${characters
        .slice(0, EXCERPT_LENGTH)
        .join('')
        .replace(/\s+\S{0,20}$/, '')}…`
    : text;
}

export const Chips = ({ items }: { items: readonly string[] }) =>
  items.map((item, i) => (
    <span className="chip" key={i}>
      {item}
    </span>
  ));

interface Props {
  document: ResultOf<typeof DocumentFields>;
  /** Shown in place of the start of the text. */
  excerpt?: ReactNode;
  /** Shown in the line below, before the date and tags. */
  children?: ReactNode;
}

/** A document in a list. One without a title has no heading, since its key may be only a hash. */
export function DocumentCard({ document: { key, title, text, tags, date }, excerpt, children }: Props) {
  const { to } = useAddress();
  return (
    <article className="document">
      {title && <h3>{title}</h3>}
      <p>{excerpt ?? shortened(text)}</p>
      <footer>
        {children}
        {date && <time dateTime={date}>{utcDate(date)}</time>}
        <Chips items={tags} />
        <Link to={to('document', { key })}>Open</Link>
      </footer>
    </article>
  );
}
