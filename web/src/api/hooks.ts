import { useEffect, useState, useSyncExternalStore } from 'react';
import { graphql, playgroundLink, request, subscribe, type Operation, type ResultOf } from './graphql';

let version = 0;
const changes = new EventTarget();

/** Makes every query on the page load again, as is needed after a mutation. */
export function refresh(): void {
  version++;
  changes.dispatchEvent(new Event('change'));
}

function onChange(listener: () => void) {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

export interface Query<Result> {
  /** The last answer, which stays while the next one loads. */
  data?: Result;
  error?: Error;
  loading: boolean;
  playground: string;
}

/** `delay` lets typing come to rest before a request is sent. */
export function useQuery<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  { skip = false, delay = 0 } = {},
): Query<Result> {
  const key = JSON.stringify([variables, skip, useSyncExternalStore(onChange, () => version)]);
  const [state, setState] = useState<{ key?: string; data?: Result; error?: Error }>({});
  useEffect(() => {
    if (skip) return setState({ key });
    const controller = new AbortController();
    const settle = (outcome: object) => controller.signal.aborted || setState({ key, ...outcome });
    const load = () =>
      request(operation, variables, controller.signal).then(
        (data) => settle({ data }),
        (error: Error) => settle({ error }),
      );
    const timer = setTimeout(load, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [operation, key]);
  return { ...state, loading: state.key !== key, playground: playgroundLink(operation, variables) };
}

/** Runs something that the user asked for, keeps its error to show, and refreshes the page once it is done. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const run = (action: () => Promise<unknown>) => {
    setState({ busy: true });
    action().then(
      () => {
        setState({ busy: false });
        refresh();
      },
      (error: Error) => setState({ busy: false, error }),
    );
  };
  return { ...state, run };
}

const JobUpdates = graphql(`
  subscription JobUpdates($id: ID!) {
    jobUpdates(id: $id) {
      job {
        status
        progress
      }
      steps {
        iteration
        logLikelihood
        cost
        allowance
        residual
      }
    }
  }
`);

export type Step = ResultOf<typeof JobUpdates>['jobUpdates']['steps'][number];
export const isRunning = (job?: { status: string } | null) =>
  job?.status === 'QUEUED' || job?.status === 'RUNNING';

/** Follows a job while it runs, and refreshes the page when it ends. */
export function useJob(job?: { id: string; status: string } | null): { progress: number; steps: Step[] } {
  const id = isRunning(job) ? job!.id : undefined;
  const [state, setState] = useState({ progress: 0, steps: [] as Step[] });
  useEffect(() => {
    if (!id) return;
    let following = true;
    const follow = async () => {
      let steps: Step[] = [];
      setState({ progress: 0, steps });
      for await (const { jobUpdates } of subscribe(JobUpdates, { id })) {
        if (!following) return;
        steps = [...steps, ...jobUpdates.steps];
        setState({ progress: jobUpdates.job.progress, steps });
      }
    };
    // Whatever ended the stream, the page's own queries will show it.
    const end = () => following && refresh();
    follow().then(end, end);
    return () => void (following = false);
  }, [id]);
  return state;
}
