import { useEffect, useState } from 'react';
import { useAction } from '../api/hooks';
import { upload } from '../api/transport';
import { Field, Form } from '../components/fields';
import { Empty, Failure } from '../components/panel';
import { linkTo } from '../route';

interface Preview {
  format?: string;
  /** For each field of a document, and for its metadata, the columns that fill it. */
  columns: Record<string, string[]>;
  documents: { title?: string; text: string; tags?: string[]; date?: string }[];
  problem?: string;
}

interface Report {
  corpus: string;
  added: number;
  updated: number;
  unchanged: number;
  warnings: string[];
}

const FIELDS = ['text', 'title', 'tags', 'date', 'key', 'url'];
const READING = {
  encoding: { label: 'Encoding', values: ['utf-8', 'gb18030', 'big5', 'windows-1252', 'utf-16le'] },
  dateOrder: { label: 'Date order', values: ['dmy', 'mdy', 'ymd'] },
};

function Sample({ documents }: Preview) {
  return (
    <div className="scroll">
      <table>
        <thead>
          <tr>
            <th>Title</th>
            <th>Text</th>
            <th>Tags</th>
            <th>Date</th>
          </tr>
        </thead>
        <tbody>
          {documents.slice(0, 5).map(({ title, text, tags, date }, i) => (
            <tr key={i}>
              <td>{title}</td>
              <td>{text.slice(0, 140)}</td>
              <td>{tags?.join(', ')}</td>
              <td>{date?.slice(0, 10)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function FileForm({ file, onDone }: { file: File; onDone(report: Report): void }) {
  const [options, setOptions] = useState<Record<string, string>>({});
  const [{ preview, error }, setOutcome] = useState<{ preview?: Preview; error?: Error }>({});
  const [sent, setSent] = useState(0);
  const action = useAction();
  useEffect(() => {
    let latest = true;
    upload<Preview>('preview', file, { ...options, preview: 'true' }).then(
      (preview) => latest && setOutcome({ preview }),
      (error: Error) => latest && setOutcome(({ preview }) => ({ preview, error })),
    );
    return () => void (latest = false);
  }, [file, options]);

  const choice = (option: string, label: string, automatic: string, values: string[]) => {
    const { [option]: chosen = '', ...others } = options;
    return (
      <Field key={option} label={label}>
        <select
          value={chosen}
          onChange={({ target }) => setOptions(target.value ? { ...others, [option]: target.value } : others)}
        >
          <option value="">{chosen ? 'automatic' : automatic}</option>
          {values.map((value) => (
            <option key={value} value={value}>
              {value}
            </option>
          ))}
        </select>
      </Field>
    );
  };
  const send = async (values: FormData) => {
    const corpus = String(values.get('corpus')).trim();
    onDone({ ...(await upload<Report>(corpus, file, options, setSent)), corpus });
  };
  const columns = [...new Set(Object.values(preview?.columns ?? {}).flat())];

  return (
    <Form action={action} submit="Import" onSubmit={send}>
      <h3>Columns found in {file.name}</h3>
      <div className="fields">
        {columns.length > 0 &&
          FIELDS.map((field) =>
            choice(
              `${field}Column`,
              field[0].toUpperCase() + field.slice(1),
              preview!.columns[field].join(', ') || 'none',
              columns,
            ),
          )}
        {Object.entries(READING).map(([option, { label, values }]) =>
          choice(option, label, 'automatic', values),
        )}
      </div>
      {preview?.columns.metadata.length ? (
        <p className="note">Kept as metadata: {preview.columns.metadata.join(', ')}</p>
      ) : null}
      <Failure error={error ?? preview?.problem} />
      {preview ? <Sample {...preview} /> : !error && <Empty>Reading…</Empty>}
      <Field label="Corpus" note="A new name makes a new corpus.">
        <input name="corpus" required defaultValue={file.name.replace(/\..*/, '')} />
      </Field>
      {action.busy && <progress value={sent < 1 ? sent : undefined} aria-label="Import progress" />}
    </Form>
  );
}

export function Import() {
  const [file, setFile] = useState<File>();
  const [report, setReport] = useState<Report>();
  const [over, setOver] = useState(false);
  const show = (file?: File, report?: Report) => [setFile(file), setReport(report), setOver(false)];
  const to = (view: string) => linkTo(view, { corpus: report?.corpus, model: undefined });
  return (
    <section className="panel">
      <h2>Import a file</h2>
      {/* The file input covers the box, so a drop, a click and the keyboard all reach it. */}
      <label
        className={over ? 'drop over' : 'drop'}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
      >
        <input type="file" value="" onChange={({ target }) => show(target.files?.[0])} />
        <strong>Drop a file here, or choose one</strong>
        <span className="note">
          CSV, TSV, Excel, JSON, JSON Lines, text, Markdown, HTML, RSS, Atom or a WordPress export, gzipped or
          not
        </span>
      </label>
      {file && (
        <FileForm
          key={file.name + file.lastModified}
          file={file}
          onDone={(report) => show(undefined, report)}
        />
      )}
      {report && (
        <div role="status">
          <p>
            Added {report.added.toLocaleString()} documents to “{report.corpus}”, updated {report.updated},
            and left {report.unchanged} as they were. <a href={to('documents')}>Browse them</a> or{' '}
            <a href={to('fit')}>fit a model</a>.
          </p>
          {report.warnings.map((warning) => (
            <p className="note" key={warning}>
              {warning}
            </p>
          ))}
        </div>
      )}
    </section>
  );
}
