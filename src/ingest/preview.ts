import { FIELDS } from './columns/names.js';
import type { DocumentInput } from './document.js';
import type { Format, ImportInput } from './options.js';
import { DocumentReader, type ReadContext } from './read.js';
import type { FileReport } from './report.js';
import { FileFault, type SheetSummary } from './rows.js';
import type { Sources } from './source.js';

const DOCUMENTS = 10;
const LONGEST_TEXT = 1000;

export interface Preview {
  /** The format, encoding and sheets are those of the first file. */
  format?: Format;
  encoding?: string;
  sheets?: SheetSummary[];
  /** For each field of a document, and for its metadata, the columns that fill it in any file or sheet. */
  columns: Record<string, string[]>;
  files: FileReport[];
  documents: DocumentInput[];
  warnings: string[];
  /** Set where the user has yet to choose the text from `columns.metadata`. */
  problem?: string;
}

const shortened = ({ provenance, ...document }: DocumentInput) => ({
  ...document,
  text: document.text.slice(0, LONGEST_TEXT).toWellFormed(),
});

type Batches = AsyncIterable<DocumentInput[]>;

async function takeFirst(batches: Batches): Promise<void> {
  const iterator = batches[Symbol.asyncIterator]();
  await iterator.next();
  await iterator.return?.();
}

/** What an import would make of some files. It reads as far as `drain` does, and by default only their start. */
export async function preview(
  sources: Sources,
  options?: ImportInput,
  context?: ReadContext,
  drain: (batches: Batches) => Promise<void> = takeFirst,
): Promise<Preview> {
  const reader = new DocumentReader(sources, options, context);
  const documents: DocumentInput[] = [];
  // A drain may keep an error to itself, but one before the first document leaves nothing to show.
  let earlyFault: unknown;
  async function* batches() {
    try {
      for await (const batch of reader) {
        documents.push(...batch.slice(0, DOCUMENTS - documents.length).map(shortened));
        yield batch;
      }
    } catch (error) {
      if (documents.length === 0) earlyFault = error;
      throw error;
    }
  }
  const describe = (): Preview => {
    const { files, warnings, first } = reader;
    const uses = [...FIELDS, 'metadata' as const].map((field) => [
      field,
      [...new Set(files.flatMap(({ columns }) => columns[field]))],
    ]);
    const { format, encoding, sheets } = first ?? {};
    return { format, encoding, sheets, columns: Object.fromEntries(uses), files, documents, warnings };
  };
  try {
    await drain(batches());
    if (earlyFault) throw earlyFault;
    return describe();
  } catch (error) {
    const { cause, message } = error as Error;
    if (!(cause instanceof FileFault && cause.columns)) throw error;
    const found = describe();
    return { ...found, columns: { ...found.columns, text: [], metadata: cause.columns }, problem: message };
  }
}
