import { z } from 'zod';
import { LatentError, quote } from '../../errors.js';
import { choice, parseOptions } from '../../options.js';

export const dataFormat = choice('LabelledDataFormat', 'How labelled data is written.', {
  CONLLU: 'CoNLL-U: ten columns to a token, of which FORM and UPOS are read.',
  CONLLU_XPOS: 'CoNLL-U, with the labels of the XPOS column.',
  BIO: 'A token to a line, with its label in the last column, and a blank line after each sentence.',
  JSON_LINES: 'One JSON object to a line.',
  TEXT: 'One unlabelled text to a line.',
});
export type DataFormat = z.output<typeof dataFormat>;

export interface LabelledData {
  readonly data: string;
  readonly format: DataFormat;
}

/** A record and its first line. In a format with a token to a line, `tokenLines` has the line of each. */
interface Entry {
  readonly record: unknown;
  readonly line: number;
  readonly tokenLines?: readonly number[];
}

const malformed = (line: number, problem: string) =>
  new LatentError('BAD_FILE', `Line ${line} of the data: ${problem}. Correct it and send the data again.`);

/** The token and label on a line, or nothing if the line holds no token. */
type RowReader = (text: string, line: number) => readonly [string, string | undefined] | undefined;

const conlluRow =
  (column: number): RowReader =>
  (text, line) => {
    if (text.startsWith('#')) return;
    const cells = text.split('\t');
    if (cells.length !== 10)
      throw malformed(line, `CoNLL-U has 10 columns parted by tabs, and this has ${cells.length}`);
    if (!/^\d+([-.]\d+)?$/.test(cells[0])) throw malformed(line, `the ID ${quote(cells[0])} is not a number`);
    // Ranges stand for multiword tokens and decimals for empty nodes; neither has a tag of its own.
    return /\D/.test(cells[0]) ? undefined : [cells[1], cells[column] === '_' ? undefined : cells[column]];
  };

const bioRow: RowReader = (text, line) => {
  const cells = text.match(/[^ \t]+/g)!;
  if (cells[0] === '-DOCSTART-') return;
  if (cells.length < 2) throw malformed(line, `${quote(text)} needs a token and a label`);
  return [cells[0], cells.at(-1)];
};

function* sentenceEntries(lines: readonly string[], readRow: RowReader): Generator<Entry> {
  let rows: { token: string; label?: string; line: number }[] = [];
  for (let line = 1; line <= lines.length + 1; line++) {
    const text = lines[line - 1] ?? '';
    if (text.trim()) {
      const row = readRow(text, line);
      if (row) rows.push({ token: row[0], label: row[1], line });
    } else if (rows.length > 0) {
      const labels = rows.some(({ label }) => label) ? rows.map(({ label }) => label) : undefined;
      const record = { tokens: rows.map(({ token }) => token), labels };
      yield { record, line: rows[0].line, tokenLines: rows.map(({ line }) => line) };
      rows = [];
    }
  }
}

function* lineEntries(lines: readonly string[], read: (text: string) => unknown): Generator<Entry> {
  for (const [index, text] of lines.entries()) {
    if (!text.trim()) continue;
    let record;
    try {
      record = read(text);
    } catch {
      throw malformed(index + 1, `${quote(text)} is not JSON`);
    }
    yield { record, line: index + 1 };
  }
}

const readers: Record<DataFormat, (lines: readonly string[]) => Iterable<Entry>> = {
  CONLLU: (lines) => sentenceEntries(lines, conlluRow(3)),
  CONLLU_XPOS: (lines) => sentenceEntries(lines, conlluRow(4)),
  BIO: (lines) => sentenceEntries(lines, bioRow),
  JSON_LINES: (lines) => lineEntries(lines, JSON.parse),
  TEXT: (lines) => lineEntries(lines, (text) => ({ text })),
};

const entriesOf = ({ data, format }: LabelledData) =>
  readers[parseOptions(dataFormat, format, 'format')](data.replace(/^\uFEFF/, '').split(/\r?\n/));

export function firstRecord(data: LabelledData): unknown {
  const [first] = entriesOf(data);
  return first?.record;
}

/** The examples in `data`. The first that does not fit `schema` is refused with its line. */
export async function readExamples<Example>(
  data: LabelledData,
  schema: z.ZodType<Example>,
  pace: () => Promise<void>,
): Promise<Example[]> {
  const examples: Example[] = [];
  for (const { record, line, tokenLines } of entriesOf(data)) {
    const parsed = schema.safeParse(record, { reportInput: true });
    if (!parsed.success) {
      const [{ path, message, input }] = parsed.error.issues;
      const given = input === undefined || typeof input === 'object' ? '' : ` is ${quote(input)}`;
      throw malformed(
        tokenLines?.[path[1] as number] ?? line,
        `${path.join('.') || 'the record'}${given}: ${message}`,
      );
    }
    examples.push(parsed.data);
    await pace();
  }
  if (examples.length === 0)
    throw new LatentError('BAD_FILE', 'The data holds no examples. Send at least one.');
  return examples;
}

export const label = z.string().min(1).max(100);
export const tokens = z.array(z.string().min(1).max(2000)).min(1).max(10_000);

export const hasLabelPerToken = [
  ({ tokens, labels }: { tokens?: readonly string[]; labels?: readonly string[] }) =>
    !labels || labels.length === tokens?.length,
  { path: ['labels'] as string[], message: 'expected one label for each token' },
] as const;
