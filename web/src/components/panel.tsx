import { useId, type ReactNode } from 'react';
import type { Answer } from '../api/hooks';
import { Empty, Failure } from './notices';

interface BoxProps {
  title: ReactNode;
  /** Shown at the end of the title's line. */
  aside?: ReactNode;
  busy?: boolean;
  children: ReactNode;
}

export function Box({ title, aside, busy, children }: BoxProps) {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id} aria-busy={busy}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

interface PanelProps<Result> {
  title: ReactNode;
  answer: Answer<Result>;
  /** Shown in every state, above the result. */
  controls?: ReactNode;
  /** Shown while the query is skipped. */
  hint?: ReactNode;
  children(data: Result): ReactNode;
}

/** One query's box: its loading, failed and idle states, and a link that opens it in the playground. */
export function Panel<Result>({ title, answer, controls, hint, children }: PanelProps<Result>) {
  const { data, problem, loading, reload, playground } = answer;
  const result = () => {
    if (!problem) return data ? children(data) : <Empty>{loading ? 'Loading…' : hint}</Empty>;
    return (
      <Failure problem={problem}>
        <button className="link" onClick={reload}>
          Try again
        </button>
      </Failure>
    );
  };
  return (
    <Box
      title={title}
      busy={loading}
      aside={
        <a className="note" href={playground}>
          Open query
        </a>
      }
    >
      {controls}
      <div className="result">{result()}</div>
    </Box>
  );
}
