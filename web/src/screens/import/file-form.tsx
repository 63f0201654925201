import { useEffect, useState } from 'react';
import { upload } from '../../api/files';
import { Problem } from '../../api/problems';
import { Form } from '../../components/actions';
import { shortened } from '../../components/document-card';
import { Input, useTyping } from '../../components/fields';
import { Empty, Failure } from '../../components/notices';
import { Box } from '../../components/panel';
import { Table } from '../../components/table';
import { useStudy } from '../../shell/study';
import { count, utcDate } from '../../words/format';
import { IMPORT_CHOICES } from '../../words/glossary';
import { givesAdvice } from '../../words/messages';
import { describeChanges, Warnings, type Outcome } from './outcome';
import { usePreview, type Options, type Preview, type Report } from './preview';
import { Choice, Columns, FileOptions } from './reading';

const SAMPLE_ROWS = 4;

function Sample({ documents }: Pick<Preview, 'documents'>) {
  const rows = documents.slice(0, SAMPLE_ROWS).map(({ title, text, tags, date }) => ({
    Title: title,
    Text: shortened(text),
    Tags: tags?.join(', '),
    Date: date && utcDate(date),
  }));
  const columns = (['Title', 'Text', 'Tags', 'Date'] as const).filter((name) =>
    rows.some((row) => row[name]),
  );
  if (columns.length === 0) return null;
  return (
    <Table
      label="The first documents"
      className="sample"
      head={columns.map((name) => (
        <th key={name}>{name}</th>
      ))}
    >
      {rows.map((row, i) => (
        <tr key={i}>
          {columns.map((name) => (
            <td key={name}>{row[name]}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function FileForm({ file, onDone }: { file: File; onDone(outcome: Outcome): void }) {
  const { corpora } = useStudy();
  const [name, setName] = useState(file.name.replace(/(?!^)\..*/, '').trim());
  const [options, setOptions] = useState<Options>({});
  const [sent, setSent] = useState<number>();
  const nameBox = useTyping(name, setName);
  const corpus = nameBox.value.trim();
  const existing = corpora.find((other) => other.name === corpus);
  const { preview, problem, loading } = usePreview(file, name.trim(), options);
  const fault = problem ?? preview?.problem;

  const [showsMore, setShowsMore] = useState(false);
  // Advice names these controls, so they have to be in view.
  const isAdvised = Boolean(fault) || Boolean(preview?.warnings.some(givesAdvice));
  useEffect(() => {
    if (isAdvised) setShowsMore(true);
  }, [isAdvised]);

  const set = (option: string, value: string) =>
    setOptions((before) =>
      Object.fromEntries(Object.entries({ ...before, [option]: value }).filter(([, given]) => given)),
    );

  async function send(): Promise<Outcome> {
    try {
      return { corpus, report: await upload<Report>({ corpus, file, options, onProgress: setSent }) };
    } catch (error) {
      if (error instanceof Problem && error.code === 'NO_ANSWER')
        return { corpus, lost: error, before: existing };
      throw error;
    } finally {
      setSent(undefined);
    }
  }

  return (
    <>
      <Box
        title={`How ${file.name} is read`}
        busy={loading}
        aside={<span className="note">{IMPORT_CHOICES.format![preview?.format ?? '']}</span>}
      >
        <div className="form">
          <Failure problem={fault} />
          {preview ? (
            <Columns preview={preview} options={options} set={set} />
          ) : (
            loading && <Empty>Reading…</Empty>
          )}
          <details open={showsMore} onToggle={({ currentTarget }) => setShowsMore(currentTarget.open)}>
            <summary>More ways to read it</summary>
            <FileOptions options={options} set={set} />
          </details>
          {preview && !fault && (
            <div className="result">
              <Warnings messages={preview.warnings} />
              <Sample documents={preview.documents} />
            </div>
          )}
        </div>
      </Box>
      <Box title="Where it goes" busy={loading}>
        <Form
          submit="Import"
          run={send}
          onDone={onDone}
          beside={sent !== undefined && <progress value={sent < 1 ? sent : undefined} aria-label="Upload" />}
        >
          <div className="fields wide">
            <Input
              label="Corpus name"
              required
              suggestions={corpora.map((other) => other.name)}
              note={
                existing
                  ? `It holds ${count(existing.documentCount, 'document')} now.`
                  : 'A new corpus will be made.'
              }
              {...nameBox}
            />
            {existing && (
              <Choice
                option="mode"
                automatic="Update them, but ask before replacing text"
                options={options}
                set={set}
              />
            )}
          </div>
          {!fault &&
            !loading &&
            corpus === name.trim() &&
            (preview?.refusal ? (
              <Failure problem={preview.refusal} />
            ) : (
              preview?.changes && <p role="status">{describeChanges(preview.changes, 'will be')}</p>
            ))}
        </Form>
      </Box>
    </>
  );
}
