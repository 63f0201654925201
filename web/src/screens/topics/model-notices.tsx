/** What to know about a model before reading its topics, and what is about to change it. */
import { Link } from 'react-router';
import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { useAnswer } from '../../api/hooks';
import { DeleteJob, isUnfinished } from '../../api/jobs';
import { ActionButton, DialogButton } from '../../components/actions';
import { JobState } from '../../components/job-state';
import { Warning } from '../../components/notices';
import { useCorpus, useModel, useStudy, type Model } from '../../shell/study';
import { localTime } from '../../words/format';
import { inPlainWords } from '../../words/messages';
import { LeftOut, useCleaning } from '../cleaning/choices';
import { ModelSettings, RefitModel, type Settings } from '../fit/fit-input';
import type { Summaries } from './topic-summaries';

/** The last job under the open model's name, if that is a later one: under way, or ended without taking the name. */
export function useSuccessor() {
  const { id, name, isReplaced } = useModel();
  const last = useStudy().models.findLast((model) => model.name === name);
  return isReplaced || last?.id === id ? undefined : last;
}

function Successor({ job }: { job: Model }) {
  const state = <JobState job={job} title={`The next version of “${job.name}”`} />;
  if (isUnfinished(job)) return state;
  return (
    <div className="spread">
      {state}
      <ActionButton run={() => mutate(DeleteJob, { id: job.id })}>Dismiss</ActionButton>
    </div>
  );
}

function WordsToLeaveOut() {
  const { id, name } = useModel();
  const { change } = useAddress();
  const corpus = useCorpus().name;
  const isBusy = isUnfinished(useSuccessor());
  const settings = useAnswer(ModelSettings, { model: id }).data?.model.settings as Settings | undefined;
  const words = useCleaning().stopWords.filter((word) => !settings?.pipeline?.stopWords?.includes(word));
  if (!settings || words.length === 0 || isBusy) return null;
  return (
    <div className="notice spread">
      <LeftOut words={words} />
      <ActionButton
        run={() => mutate(RefitModel, { input: { corpus, model: id, addStopWords: words } })}
        onDone={() => change({ model: name, topic: null }, { replace: true })}
      >
        Refit without these words
      </ActionButton>
    </div>
  );
}

export function ModelNotices({ summaries }: { summaries: Summaries }) {
  const { id, name, stale, isReplaced, createdAt } = useModel();
  const { to, change } = useAddress();
  const successor = useSuccessor();
  const canUndo =
    Boolean(summaries.edits) && summaries.parent?.name === name && !isReplaced && !isUnfinished(successor);
  const undo = async () => {
    await mutate(DeleteJob, { id });
    change({ model: name, topic: null }, { replace: true });
  };
  return (
    <div className="notices">
      {isReplaced && (
        <Warning>
          This is an earlier fit, of {localTime(createdAt)}.{' '}
          <Link to={to('topics', { model: name })}>Open the present “{name}”</Link>.
        </Warning>
      )}
      {successor && <Successor job={successor} />}
      {summaries.report?.warnings.map(({ message }) => (
        <Warning key={message}>{inPlainWords(message)}</Warning>
      ))}
      {stale && (
        <p className="notice">
          The corpus has changed since this fit. <Link to={to('trends')}>See what is new</Link>, or{' '}
          <Link to={to('fit', { from: id })}>refit</Link>.
        </p>
      )}
      {canUndo && (
        <div className="notice spread">
          <p>You have edited these topics.</p>
          <DialogButton
            opener="Undo the last edit"
            submit="Undo"
            destroys
            title="Undo the last edit?"
            run={undo}
          >
            <p>The topics go back to what they were before it. Names that you have given since are lost.</p>
          </DialogButton>
        </div>
      )}
      <WordsToLeaveOut />
    </div>
  );
}
