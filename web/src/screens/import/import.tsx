import { useEffect, useState } from 'react';
import { useNavigate } from 'react-router';
import { useAddress } from '../../address';
import { Empty } from '../../components/notices';
import { useStudy } from '../../shell/study';
import { FileForm } from './file-form';
import { ImportOutcome, type Outcome } from './outcome';

export function Import() {
  const { canWrite, corpora } = useStudy();
  const { to } = useAddress();
  const navigate = useNavigate();
  const [chosen, setChosen] = useState<{ file: File; time: number }>();
  const [outcome, setOutcome] = useState<Outcome>();
  const [isOver, setOver] = useState(false);

  // The corpus that was imported into is the one that every other screen opens, as soon as it exists.
  const imported = corpora.find(({ name }) => name === outcome?.corpus)?.name;
  useEffect(() => {
    if (imported) void navigate(to('import', { corpus: imported }), { replace: true });
  }, [imported, outcome]);

  const choose = (file?: File) => {
    setChosen(file && { file, time: Date.now() });
    setOutcome(undefined);
    setOver(false);
  };
  const finish = (ending: Outcome) => {
    setOutcome(ending);
    // After a lost answer the form stays, in case the file has to be sent again.
    if ('report' in ending) setChosen(undefined);
  };

  if (!canWrite) return <Empty>Your key can only read, so it cannot import.</Empty>;
  return (
    <div className="stack">
      {/* The file input covers the box, so a drop, a click and the keyboard all reach it. */}
      <label
        className="drop"
        data-over={isOver}
        data-small={Boolean(chosen ?? outcome)}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
      >
        <input type="file" value="" onChange={({ target }) => choose(target.files?.[0])} />
        <strong>Drop a file here, or choose one</strong>
        <span className="note">
          A table, JSON, text, PDF, Word, a web page, a feed or a reference list. For many files, a zip
          archive.
        </span>
      </label>
      {chosen && <FileForm key={chosen.time} file={chosen.file} onDone={finish} />}
      {outcome && <ImportOutcome outcome={outcome} />}
    </div>
  );
}
