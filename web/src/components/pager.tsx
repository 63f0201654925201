import { graphql, type ResultOf } from '../api/graphql';
import { linkTo, setParameters, useRoute } from '../route';

export const PageFields = graphql(`
  fragment PageFields on PageInfo {
    hasNextPage
    endCursor
  }
`);

/** Pages by the parameter `after`. The browser's Back button gives the previous page. */
export function Pager({
  page,
  total,
  noun,
}: {
  page: ResultOf<typeof PageFields>;
  total: number;
  noun: string;
}) {
  const { view, parameters } = useRoute();
  return (
    <p className="pager">
      <span className="note">
        {total.toLocaleString()} {noun}
      </span>
      {parameters.after && (
        <button className="link" onClick={() => setParameters({ after: undefined })}>
          First page
        </button>
      )}
      {page.hasNextPage && <a href={linkTo(view, { ...parameters, after: page.endCursor! })}>Next page</a>}
    </p>
  );
}
