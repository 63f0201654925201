import { Link } from 'react-router';
import { useAddress } from '../address';
import { graphql, type ResultOf } from '../api/graphql';
import { useModel } from '../shell/study';
import { decimal, percent } from '../words/format';
import { colourOf } from './colours';

export const TopicName = graphql(`
  fragment TopicName on Topic {
    id
    index
    label
  }
`);

export const Swatch = ({ index }: { index: number }) => (
  <span className="swatch" style={{ background: colourOf(index) }} />
);

export function TopicLink({ topic, className }: { topic: ResultOf<typeof TopicName>; className?: string }) {
  return (
    <Link className={className} to={useAddress().to('topics', { topic: topic.index })}>
      {topic.label}
    </Link>
  );
}

export function TermLink({ term, className }: { term: string; className?: string }) {
  return (
    <Link className={className} to={useAddress().to('terms', { term })}>
      {term}
    </Link>
  );
}

export const TermChips = ({ terms }: { terms: readonly { term: string }[] }) => (
  <p className="chips">
    {terms.map(({ term }) => (
      <TermLink key={term} className="chip" term={term} />
    ))}
  </p>
);

/** Writes the model's weights as percentages if they are shares, and else as the signed numbers that they are. */
export const useWeightFormat = (): ((weight: number) => string) => (useModel().hasShares ? percent : decimal);
