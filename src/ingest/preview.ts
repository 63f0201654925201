import { FIELDS } from './columns.js';
import type { DocumentInput } from './document.js';
import type { Format, ImportInput } from './options.js';
import { DocumentReader, type ReadContext, type Sources } from './read.js';
import { FileFault } from './rows.js';

const DOCUMENTS = 10;
const LONGEST_TEXT = 1000;

export interface Preview {
  format?: Format;
  encoding?: string;
  /** For each field of a document, and for its metadata, the columns that fill it. */
  columns: Record<string, string[]>;
  documents: DocumentInput[];
  warnings: string[];
  /** Set where the user has yet to choose the text from `columns.metadata`. */
  problem?: string;
}

/** What an import would make of the start of a file. */
export async function preview(
  sources: Sources,
  options?: ImportInput,
  context?: ReadContext,
): Promise<Preview> {
  const reader = new DocumentReader(sources, options, { ...context, batchSize: DOCUMENTS });
  const describe = (documents: DocumentInput[]) => {
    const { format, encoding, columns } = reader.current ?? {};
    const uses = [...FIELDS, 'metadata' as const].map((field) => [field, [...(columns?.[field] ?? [])]]);
    return { format, encoding, columns: Object.fromEntries(uses), documents, warnings: reader.warnings };
  };
  try {
    for await (const batch of reader) {
      return describe(
        batch.map((first) => ({ ...first, text: first.text.slice(0, LONGEST_TEXT).toWellFormed() })),
      );
    }
    return describe([]);
  } catch (error) {
    const { cause, message } = error as Error;
    if (!(cause instanceof FileFault && cause.columns)) throw error;
    const found = describe([]);
    return { ...found, columns: { ...found.columns, text: [], metadata: cause.columns }, problem: message };
  }
}
