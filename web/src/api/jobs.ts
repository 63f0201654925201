import { useEffect, useState } from 'react';
import { client, refresh, RETRY_MS } from './client';
import { graphql, type ResultOf } from './graphql';

export const JobFields = graphql(`
  fragment JobFields on Job {
    id
    status
    progress
    error
    createdAt
  }
`);

export const StepFields = graphql(`
  fragment StepFields on TraceStep {
    iteration
    logLikelihood
    cost
    allowance
    residual
  }
`);

const JobUpdates = graphql(
  `
    subscription JobUpdates($id: ID!) {
      jobUpdates(id: $id) {
        job {
          status
          progress
        }
        steps {
          ...StepFields
        }
      }
    }
  `,
  [StepFields],
);

export const DeleteJob = graphql(`
  mutation DeleteJob($id: ID!) {
    deleteJob(id: $id)
  }
`);

export type Job = ResultOf<typeof JobFields>;
export type Step = ResultOf<typeof StepFields>;

export const isUnfinished = (job?: Pick<Job, 'status'> | null) =>
  job?.status === 'QUEUED' || job?.status === 'RUNNING';

/** A new socket, or a new attempt at the job, sends steps again. They take the place of those that were there. */
function merge(steps: Step[], fresh: Step[]): Step[] {
  if (fresh.length === 0) return steps;
  return [...steps.filter(({ iteration }) => iteration < fresh[0].iteration), ...fresh];
}

/** Follows an unfinished job step by step, and refreshes the page when it ends. */
export function useLiveJob(job: Job): Job & { steps: Step[] } {
  const [live, setLive] = useState<Partial<Job> & { steps: Step[] }>({ steps: [] });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => setLive({ steps: [] }), [job.id]);
  useEffect(() => {
    let isShown = true;
    // A stream also ends when the server shuts down. If the page still shows the job after a while, it asks again.
    const end = async () => {
      await refresh();
      setTimeout(() => isShown && setAttempt(attempt + 1), RETRY_MS);
    };
    const updates = client.subscribe({
      query: JobUpdates,
      variables: { id: job.id },
      fetchPolicy: 'no-cache',
    });
    const subscription = updates.subscribe({
      next({ data }) {
        const { job, steps } = data!.jobUpdates;
        setLive((before) => ({ ...job, steps: merge(before.steps, steps) }));
      },
      error: end,
      complete: end,
    });
    return () => {
      subscription.unsubscribe();
      isShown = false;
    };
  }, [job.id, attempt]);
  return { ...job, ...live };
}
