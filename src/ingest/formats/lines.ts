import { splitLines } from '../../split-lines.js';
import type { Text } from '../decoding.js';
import { inMegabytes, limits } from '../limits.js';
import { FileFault, type Place, type Row } from '../rows.js';

const TEXT_ONLY = ['text'];

export const textRow = (text: string, place: Place): Row => ({ place, columns: TEXT_ONLY, values: [text] });

/** Refuses a record that is still open after more text than any document may hold. */
export function checkRecordSize(size: number, line: number, remedy: string): void {
  if (size <= limits.record) return;
  const message = `the record is longer than the limit of ${inMegabytes(limits.record)}. ${remedy}`;
  throw new FileFault(message, line, 'LIMIT_EXCEEDED');
}

/** The rows of each line that is not blank. By default the line is a row's text. */
export async function* readLines(
  text: Text,
  rowsIn = (content: string, line: number) => [textRow(content, line)],
): AsyncIterable<Row[]> {
  let line = 1;
  const checkLength = (length: number) =>
    checkRecordSize(length, line, 'Put each document on a line of its own.');
  for await (const lines of splitLines(text, checkLength)) {
    const rows: Row[] = [];
    for (const content of lines) {
      if (content.trim()) for (const row of rowsIn(content, line)) rows.push(row);
      line++;
    }
    yield rows;
  }
}
