import { useQuery, type QueryHookOptions } from '@apollo/client';
import { print } from 'graphql';
import { useRef, useState } from 'react';
import { refresh } from './client';
import type { Operation } from './graphql';
import { problemOf, type Problem } from './problems';

export interface Answer<Result> {
  /** The last result, which stays while the next one loads. */
  data?: Result;
  problem?: Problem;
  loading: boolean;
  reload(): void;
  /** The address that opens the same request in the playground. */
  playground: string;
}

export function useAnswer<Result, Variables extends object>(
  query: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  options: Pick<QueryHookOptions, 'skip' | 'pollInterval' | 'skipPollAttempt'> = {},
): Answer<Result> {
  const { data, previousData, error, loading, refetch } = useQuery(query, { variables, ...options });
  const request = new URLSearchParams({ query: print(query), variables: JSON.stringify(variables, null, 2) });
  return {
    data: options.skip ? undefined : (data ?? previousData),
    problem: error && problemOf(error),
    loading,
    reload: () => void refetch().catch(() => {}),
    playground: `/graphql#${request}`,
  };
}

export interface Work<Outcome> {
  run(): Promise<Outcome>;
  /** Called once the page shows what `run` has changed. */
  onDone?(outcome: Outcome): void;
  /** Set for work that changes nothing on the server. */
  readOnly?: boolean;
}

/** Carries out what the user asked for, once however often they press, and keeps its problem to show. */
export function useAction() {
  const underWay = useRef(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();

  async function start<Outcome>({ run, onDone, readOnly }: Work<Outcome>) {
    if (underWay.current) return;
    underWay.current = true;
    setBusy(true);
    setProblem(undefined);
    try {
      const outcome = await run();
      if (!readOnly) await refresh();
      onDone?.(outcome);
    } catch (error) {
      setProblem(problemOf(error));
      // A write whose answer was lost may have been carried out.
      void refresh();
    } finally {
      underWay.current = false;
      setBusy(false);
    }
  }
  return { busy, problem, start };
}
