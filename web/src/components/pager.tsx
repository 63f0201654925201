/** Paging both ways through any connection. The address holds the cursor at the end of each earlier page. */
import { Link } from 'react-router';
import { useAddress } from '../address';
import { graphql, type ResultOf } from '../api/graphql';
import { whole } from '../words/format';

export const PageFields = graphql(`
  fragment PageFields on PageInfo {
    hasNextPage
    endCursor
  }
`);

/** The variables that ask for the page which the address names. */
export const usePage = (size: number) => ({ first: size, after: useAddress().all('after').at(-1) });

interface Props {
  size: number;
  list: { totalCount: number; nodes: unknown[]; pageInfo: ResultOf<typeof PageFields> };
}

export function Pager({ size, list: { totalCount, nodes, pageInfo } }: Props) {
  const { all, here } = useAddress();
  const cursors = all('after');
  const skipped = cursors.length * size;
  const turn = (words: string, after: string[]) => (
    <Link
      className="button quiet"
      to={here({ after })}
      onClick={({ currentTarget }) => currentTarget.closest('section')?.scrollIntoView()}
    >
      {words}
    </Link>
  );
  return (
    <div className="buttons pager">
      <span className="note" role="status">
        {nodes.length > 0 && `${whole(skipped + 1)}–${whole(skipped + nodes.length)} of ${whole(totalCount)}`}
      </span>
      {cursors.length > 0 && turn('Previous', cursors.slice(0, -1))}
      {pageInfo.hasNextPage && turn('Next', [...new Set([...cursors, pageInfo.endCursor!])])}
    </div>
  );
}
