import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import type { TopicModel } from '../../model/topic-model.js';
import { parseOptions } from '../../options.js';
import { asDocument, type AnalyzedDocument } from '../collection.js';
import { documentsTable, foldedIn } from './documents.js';
import { toCsv, toJsonLines, type TidyTable } from './table.js';

export type Pieces = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

/** The formats of a tidy table, by extension. The binary ones are loaded when they are first asked for. */
export const tidyFormats = {
  csv: { type: 'text/csv', write: async (table) => toCsv(table) },
  jsonl: { type: 'application/x-ndjson', write: async (table) => toJsonLines(table) },
  xlsx: {
    type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    write: async (table) => (await import('./xlsx.js')).toXlsx(table),
  },
  parquet: {
    type: 'application/vnd.apache.parquet',
    write: async (table) => (await import('./parquet.js')).toParquet(table),
  },
} satisfies Record<string, { type: string; write(table: TidyTable): Promise<Pieces> }>;

type Format = keyof typeof tidyFormats;

const exportOptions = z.strictObject({
  format: z.enum(Object.keys(tidyFormats) as Format[]).default('csv'),
  text: z.boolean().default(false),
});

/** The bytes of a file with a row for each document: its fields, its leading topic and its mixture. */
export async function exportDocuments(
  model: TopicModel,
  documents: readonly AnalyzedDocument[],
  options: z.input<typeof exportOptions> = {},
): Promise<Uint8Array> {
  const { format, text } = parseOptions(exportOptions, options, 'options');
  const pages = [documents.map((document, row) => ({ key: String(row), ...asDocument(document) }))];
  const table = await documentsTable(model, { metadata: pages, documents: foldedIn(model, pages) }, text);
  return buffer(await tidyFormats[format].write(table));
}
