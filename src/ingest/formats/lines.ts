import { splitLines } from '../../split-lines.js';
import type { Text } from '../decoding.js';
import { inMegabytes, limits } from '../limits.js';
import { FileFault, type Row } from '../rows.js';

const TEXT_ONLY = ['text'];

export const textRow = (text: string, place: number): Row => ({ place, columns: TEXT_ONLY, values: [text] });

/** Refuses a record that is still open after more text than any document may hold. */
export function checkRecordSize(size: number, line: number, remedy: string): void {
  if (size <= limits.record) return;
  const message = `the record is longer than the limit of ${inMegabytes(limits.record)}. ${remedy}`;
  throw new FileFault(message, line, 'LIMIT_EXCEEDED');
}

/** One row for each line that is not blank. */
export async function* readLines(text: Text, toRow = textRow): AsyncIterable<Row[]> {
  let line = 1;
  const checkLength = (length: number) =>
    checkRecordSize(length, line, 'Put each document on a line of its own.');
  for await (const lines of splitLines(text, checkLength)) {
    const rows: Row[] = [];
    for (const content of lines) {
      if (content.trim()) rows.push(toRow(content, line));
      line++;
    }
    yield rows;
  }
}
