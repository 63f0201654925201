import type { Snapshot } from '../../storage/document-reader.js';
import { documentPages } from '../../storage/document-reader.js';
import { sql, type Connection } from '../../storage/sql.js';

/** Some documents of a snapshot. */
export interface Selection extends Snapshot {
  /** Ascending. */
  readonly positions: readonly number[];
}

const BATCH = 2000;

/** The selected documents' texts, in order. A blank line makes the title a sentence of its own. */
export async function* selectedTexts(
  connection: Connection,
  selection: Selection,
): AsyncGenerator<[number, string]> {
  for (let from = 0; from < selection.positions.length; from += BATCH) {
    const condition = sql`position = ANY(${selection.positions.slice(from, from + BATCH)}::integer[])`;
    type Row = { title: string | null; text: string };
    for await (const page of documentPages<Row>(connection, selection, sql`title, text`, condition))
      for (const { position, title, text } of page) yield [position, title ? `${title}\n\n${text}` : text];
  }
}
