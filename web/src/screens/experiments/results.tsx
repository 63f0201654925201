import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { saveTable } from '../../api/files';
import { useAnswer } from '../../api/hooks';
import { DeleteJob, isUnfinished } from '../../api/jobs';
import { DialogButton } from '../../components/actions';
import { JobState } from '../../components/job-state';
import { Empty, Warning } from '../../components/notices';
import { Panel } from '../../components/panel';
import { Table } from '../../components/table';
import { count, decimal } from '../../words/format';
import { metricName, STATUSES } from '../../words/glossary';
import { inPlainWords } from '../../words/messages';
import { Leaderboard, scoreOf, seriesOf, type Candidate, type Experiment } from './leaderboard';
import { ScoreChart } from './score-chart';

function Row({
  candidate,
  all,
  metrics,
  isRanked,
}: {
  candidate: Candidate;
  all: Candidate[];
  metrics: string[];
  isRanked: boolean;
}) {
  const { to } = useAddress();
  const [{ model, status, error }] = candidate.runs;
  const series = seriesOf(candidate, all);
  return (
    <tr>
      {isRanked && <td>{candidate.rank === 1 ? <strong>Best</strong> : candidate.rank}</td>}
      <th scope="row">
        {model?.status === 'SUCCEEDED' ? (
          <Link to={to('topics', { model: model.id })}>{series}</Link>
        ) : (
          series
        )}
      </th>
      <td className="number">{candidate.topicCount}</td>
      {status === 'SUCCEEDED' ? (
        metrics.map((metric) => {
          const score = scoreOf(candidate, metric);
          return (
            <td key={metric} className="number">
              {score === undefined ? '–' : decimal(score, 3)}
            </td>
          );
        })
      ) : (
        <td colSpan={metrics.length} className="note">
          {STATUSES[status]}. {error && inPlainWords(error)}
        </td>
      )}
    </tr>
  );
}

function Standings({ experiment }: { experiment: Experiment }) {
  const { id, name, status, criterion, leaderboard } = experiment;
  const { change } = useAddress();
  const metrics = [
    ...new Set([criterion, ...leaderboard.flatMap(({ scores }) => scores.map(({ metric }) => metric))]),
  ];
  const runs = leaderboard.flatMap((candidate) => candidate.runs);
  const missing = runs.filter((run) => run.status !== 'SUCCEEDED').length;
  // Until every run has had its turn there is no winner.
  const isRanked = status === 'SUCCEEDED';
  const rows = leaderboard.map((one) => ({
    method: seriesOf(one, leaderboard),
    topics: one.topicCount,
    status: STATUSES[one.runs[0].status],
    ...Object.fromEntries(metrics.map((metric) => [metricName(metric), scoreOf(one, metric)])),
  }));
  const head = (
    <>
      {isRanked && <th>Rank</th>}
      <th>Model</th>
      {['Topics', ...metrics.map(metricName)].map((title) => (
        <th key={title} className="number">
          {title}
        </th>
      ))}
    </>
  );
  return (
    <>
      <JobState job={experiment} title={`The experiment “${name}”`} />
      {isRanked && missing > 0 && (
        <Warning>
          {missing} of {count(runs.length, 'run')} did not finish. The ranks compare only the others.
        </Warning>
      )}
      <Table label="Runs" head={head}>
        {leaderboard.map((candidate) => (
          <Row key={candidate.runs[0].id} {...{ candidate, metrics, isRanked }} all={leaderboard} />
        ))}
      </Table>
      {isRanked && (
        <p className="note">
          The first score decides the rank.
          {leaderboard.filter(({ rank }) => rank === 1).length > 1 &&
            ' Runs that it cannot compare are ranked apart.'}{' '}
          Read the topics of the best few before you choose.
        </p>
      )}
      {missing < runs.length && <ScoreChart candidates={leaderboard} metrics={metrics} />}
      {!isUnfinished(experiment) && (
        <div className="buttons">
          <button className="quiet" onClick={() => saveTable(name, rows)}>
            Save table
          </button>
          <DialogButton
            submit="Delete"
            destroys
            title={`Delete this run of “${name}”?`}
            run={async () => {
              await mutate(DeleteJob, { id });
              change({ job: null });
            }}
          >
            <p>Its models go with it, except those that you have renamed, kept or given topic names.</p>
          </DialogButton>
        </div>
      )}
    </>
  );
}

export function Results({ id, chooser }: { id?: string; chooser: ReactNode }) {
  return (
    <Panel
      title="Results"
      answer={useAnswer(Leaderboard, { id: id ?? '' }, { skip: !id })}
      controls={chooser}
      hint="Run an experiment to compare its models here."
    >
      {({ experiment }) =>
        experiment.id === id ? <Standings experiment={experiment} /> : <Empty>Loading…</Empty>
      }
    </Panel>
  );
}
