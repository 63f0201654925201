import type { ReactNode } from 'react';
import type { Problem } from '../api/problems';
import { inPlainWords } from '../words/messages';

export const Empty = ({ children }: { children: ReactNode }) => <p className="empty">{children}</p>;

export const Warning = ({ children }: { children: ReactNode }) => (
  <div className="notice warning">{children}</div>
);

/** A request's problem, or a message that the server stored, such as a job's error. */
export function Failure({ problem, children }: { problem?: Problem | string | null; children?: ReactNode }) {
  if (!problem) return null;
  return (
    <p className="notice failure" role="alert">
      {typeof problem === 'string' ? inPlainWords(problem) : problem.message} {children}
    </p>
  );
}
