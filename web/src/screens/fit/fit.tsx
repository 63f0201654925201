import { useAddress } from '../../address';
import { useAnswer } from '../../api/hooks';
import { isUnfinished } from '../../api/jobs';
import { Select } from '../../components/fields';
import { Empty, Failure } from '../../components/notices';
import { Box } from '../../components/panel';
import { readyAmong, useStudy } from '../../shell/study';
import { FitForm } from './fit-form';
import { ModelSettings, type Settings } from './fit-input';
import { FitTrace } from './fit-trace';

export function Fit() {
  const { models, model } = useStudy();
  const { get, change } = useAddress();
  const older = models.find(({ id, status }) => id === get('from') && status === 'SUCCEEDED');
  const { data, problem } = useAnswer(ModelSettings, { model: older?.id ?? '' }, { skip: !older });
  const watched = get('job') ?? models.findLast(isUnfinished)?.id ?? model?.id;
  const ready = readyAmong(models);
  const starts = [...new Set([...ready, ...(older ? [older] : [])])].map(
    (start) =>
      [
        start.id,
        `The settings of “${start.name}”${ready.includes(start) ? '' : ', an earlier fit'}`,
      ] as const,
  );

  const form = () => {
    if (!older) return <FitForm />;
    if (data?.model.id !== older.id) return problem ? <Failure problem={problem} /> : <Empty>Loading…</Empty>;
    return <FitForm key={older.id} older={{ ...older, settings: data.model.settings as Settings }} />;
  };
  return (
    <div className="pair">
      <Box title="Settings">
        <div className="form">
          {starts.length > 0 && (
            <Select
              label="Start from"
              value={older?.id ?? ''}
              onChange={(id) => change({ from: id }, { replace: true })}
              options={[['', 'The defaults'], ...starts]}
            />
          )}
          {form()}
        </div>
      </Box>
      <FitTrace key={watched} id={watched} />
    </div>
  );
}
