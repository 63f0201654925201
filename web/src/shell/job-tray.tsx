/** Every job that is running or waiting on the server, in view on every screen. */
import { Link } from 'react-router';
import { useAddress } from '../address';
import { graphql, type ResultOf } from '../api/graphql';
import { JobFields } from '../api/jobs';
import { JobProgress } from '../components/job-state';
import { capitalised, count, spelledOut } from '../words/format';

export const RunningJobFields = graphql(
  `
    fragment RunningJobFields on Job {
      __typename
      ...JobFields
      ... on Model {
        name
        corpus {
          id
          name
        }
      }
      ... on Experiment {
        name
        corpus {
          id
          name
        }
      }
      ... on Tagger {
        name
        corpus {
          id
          name
        }
      }
    }
  `,
  [JobFields],
);

type RunningJob = ResultOf<typeof RunningJobFields>;

const SCREEN_OF = { Model: 'fit', Experiment: 'experiments', Tagger: 'tags' };

function Row({ job }: { job: RunningJob }) {
  const { to } = useAddress();
  const kind = spelledOut(job.__typename);
  if (!('corpus' in job)) return <JobProgress job={job} title={capitalised(kind)} />;

  const link = (
    <Link to={to(SCREEN_OF[job.__typename], { corpus: job.corpus.name, job: job.id })}>{job.name}</Link>
  );
  return (
    <JobProgress job={job} title={`The ${kind} “${job.name}”`}>
      The {kind} {link} of {job.corpus.name}
    </JobProgress>
  );
}

export function JobTray({ jobs, total }: { jobs: RunningJob[]; total: number }) {
  if (total === 0) return null;
  return (
    <aside className="tray" aria-label="Running jobs">
      <details open>
        <summary>{count(total, 'job')} under way</summary>
        {jobs.toReversed().map((job) => (
          <Row key={job.id} job={job} />
        ))}
        {total > jobs.length && <p className="note">These are the latest {jobs.length}.</p>}
      </details>
    </aside>
  );
}
