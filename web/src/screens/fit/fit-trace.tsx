import { Link } from 'react-router';
import { useAddress } from '../../address';
import { graphql, type ResultOf } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { isUnfinished, JobFields, StepFields, useLiveJob } from '../../api/jobs';
import { JobProgress, JobState } from '../../components/job-state';
import { Warning } from '../../components/notices';
import { Panel } from '../../components/panel';
import { referenceTo, useStudy } from '../../shell/study';
import { count } from '../../words/format';
import { STOP_REASONS } from '../../words/glossary';
import { inPlainWords } from '../../words/messages';
import { Curves } from './curves';

const ModelTrace = graphql(
  `
    query ModelTrace($model: ID!) {
      model(id: $model) {
        ...JobFields
        name
        topicCount
        edits
        report {
          id
          documentCount
          termCount
          warnings {
            message
          }
          notes {
            message
          }
        }
        trace {
          id
          stoppedBy
          earlierStops {
            rule
            iteration
          }
          steps {
            ...StepFields
          }
        }
      }
    }
  `,
  [JobFields, StepFields],
);

type Model = ResultOf<typeof ModelTrace>['model'];

function Running({ model }: { model: Model }) {
  const live = useLiveJob(model);
  return (
    <>
      <JobProgress job={live} title={`The fit of “${model.name}”`} />
      <Curves steps={live.steps.length > 0 ? live.steps : model.trace.steps} />
    </>
  );
}

function Finished({ model }: { model: Model }) {
  const { documentCount, termCount, warnings, notes } = model.report!;
  const { steps, stoppedBy, earlierStops } = model.trace;
  const { models } = useStudy();
  const { to } = useAddress();
  return (
    <>
      <div className="spread">
        <p role="status">
          <strong>{count(model.topicCount!, 'topic')}</strong> from {count(documentCount, 'document')} and{' '}
          {count(termCount, 'word')}.
        </p>
        <Link className="button" to={to('topics', { model: referenceTo(model, models) })}>
          See the topics
        </Link>
      </div>
      {warnings.map(({ message }) => (
        <Warning key={message}>{inPlainWords(message)}</Warning>
      ))}
      <ul className="note">
        {notes.map(({ message }) => (
          <li key={message}>{inPlainWords(message)}</li>
        ))}
        {Boolean(model.edits) && <li>It was made by editing the topics of an earlier fit.</li>}
        {stoppedBy && steps.length > 0 && <li>Why it stopped: {STOP_REASONS[stoppedBy].toLowerCase()}.</li>}
        {earlierStops.map(({ rule, iteration }) => (
          <li key={rule}>
            Dashed, at iteration {iteration}: {STOP_REASONS[rule].toLowerCase()}.
          </li>
        ))}
      </ul>
      <Curves steps={steps} stops={earlierStops.map(({ iteration }) => iteration)} />
    </>
  );
}

/** A fit's curve while it runs, and its report once it has ended. */
export function FitTrace({ id }: { id?: string }) {
  const answer = useAnswer(ModelTrace, { model: id ?? '' }, { skip: !id });
  const name = answer.data?.model.name;
  return (
    <Panel
      title={name ? `The fit of “${name}”` : 'The fit'}
      answer={answer}
      hint="Start a fit to watch it here."
    >
      {({ model }) => {
        if (model.report) return <Finished model={model} />;
        return isUnfinished(model) ? <Running model={model} /> : <JobState job={model} title="The fit" />;
      }}
    </Panel>
  );
}
