import type { Mapping } from './columns/mapping.js';
import { byField, FIELDS, type Field } from './columns/names.js';
import type { OpenFile } from './open-file.js';
import type { Format } from './options.js';

const MOST_REPORTS = 100;

/** How a file, or one sheet of it, was read. Files that were read alike share a report. */
export interface FileReport {
  /** The first such file, and how many there were. */
  file: string;
  fileCount: number;
  format: Format;
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  /** The paths of the lists in a JSON value that held the documents. */
  lists?: string[];
  /** For each field of a document, and for its metadata, the columns that filled it. */
  columns: Record<Field | 'metadata', string[]>;
  documentCount: number;
}

export function reportsOf(
  { name, format, encoding, delimiter, json }: OpenFile,
  mappings: Mapping[],
): FileReport[] {
  const lists = json?.lists?.length ? json.lists : undefined;
  return mappings.map(({ sheet, used, usedAsMetadata, documentCount }) => {
    const columns = Object.assign(
      byField((field) => [...used[field]]),
      { metadata: [...usedAsMetadata] },
    );
    return { file: name, fileCount: 1, format, encoding, delimiter, sheet, lists, columns, documentCount };
  });
}

const signatureOf = ({ format, encoding, delimiter, sheet, lists, columns }: FileReport) =>
  JSON.stringify([format, encoding, delimiter, sheet, lists, FIELDS.map((field) => columns[field])]);

/** `reports` are held by how their files were read. */
export function addReport(reports: Map<string, FileReport>, report: FileReport): void {
  const signature = signatureOf(report);
  const alike = reports.get(signature);
  if (!alike) return void (reports.size < MOST_REPORTS && reports.set(signature, report));
  alike.fileCount++;
  alike.documentCount += report.documentCount;
  alike.columns.metadata = [...new Set([...alike.columns.metadata, ...report.columns.metadata])];
}
