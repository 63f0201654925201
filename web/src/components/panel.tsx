import type { ReactNode } from 'react';
import type { Query } from '../api/hooks';

export const Empty = ({ children }: { children: ReactNode }) => <p className="empty">{children}</p>;

export const Failure = ({ error }: { error?: Error | string | null }) =>
  error && (
    <p className="failure" role="alert">
      {typeof error === 'string' ? error : error.message}
    </p>
  );

interface Props<Result> {
  title: ReactNode;
  query: Query<Result>;
  /** Shown in every state, above the result. */
  controls?: ReactNode;
  /** Shown while the query is skipped. */
  hint?: ReactNode;
  children(data: Result): ReactNode;
}

/** One query's box: its loading, error and empty states, and a link that opens it in the playground. */
export function Panel<Result>({ title, query, controls, hint, children }: Props<Result>) {
  const { data, error, loading, playground } = query;
  return (
    <section className="panel" aria-busy={loading}>
      <header>
        <h2>{title}</h2>
        <a href={playground}>Open query</a>
      </header>
      {controls && <div className="controls">{controls}</div>}
      <div className="result">
        {error ? (
          <Failure error={error} />
        ) : data ? (
          children(data)
        ) : (
          <Empty>{loading ? 'Loading…' : hint}</Empty>
        )}
      </div>
    </section>
  );
}
