import type { ReactNode } from 'react';
import { mutate } from '../api/client';
import { graphql } from '../api/graphql';
import { isUnfinished, useLiveJob, type Job } from '../api/jobs';
import { STATUSES } from '../words/glossary';
import { ActionButton } from './actions';
import { Failure, Warning } from './notices';

const Cancel = graphql(`
  mutation Cancel($id: ID!) {
    cancel(id: $id) {
      id
    }
  }
`);

interface Props {
  job: Job;
  /** The job as the subject of a sentence. */
  title: string;
}

export function JobProgress({ job, title, children }: Props & { children?: ReactNode }) {
  return (
    <div className="job">
      <p>
        {children ?? title} <span className="note">{STATUSES[job.status]}</span>
      </p>
      <progress value={job.progress} aria-label={title} />
      <ActionButton run={() => mutate(Cancel, { id: job.id })}>Cancel</ActionButton>
    </div>
  );
}

const LiveProgress = ({ job, title }: Props) => <JobProgress job={useLiveJob(job)} title={title} />;

/** Says how far a job has come, or why it has no result. Of one that has succeeded it says nothing. */
export function JobState({ job, title }: Props) {
  if (isUnfinished(job)) return <LiveProgress job={job} title={title} />;
  if (job.status === 'CANCELLED') return <Warning>{title} was cancelled.</Warning>;
  return job.status === 'FAILED' && <Failure problem={`${title} failed. ${job.error}`} />;
}
