/** The parsers that take a whole file in one step, and so run on another thread under limits of time and memory. */
import { LatentError, messageOf } from '../errors.js';
import type { ResultRules } from './crawl/options.js';
import type { Part } from './formats/parquet.js';
import type { ImportOptions } from './options.js';
import { FileFault, sizeOf, type ParsedFile, type Row } from './rows.js';

/** A batch ends at this many rows, or characters. */
const BATCH_ROWS = 1000;
const BATCH_SIZE = 1_000_000;

/** As JSON, a large file crosses to the other thread in one copy and is unpacked there a batch at a time. */
export type PackedFile = Omit<ParsedFile, 'rows'> & { batches: string[] };

async function packed({
  rows,
  ...rest
}: ParsedFile<Iterable<Row> | AsyncIterable<Row>>): Promise<PackedFile> {
  const batches: string[] = [];
  const batch: Row[] = [];
  let size = 0;
  for await (const row of rows) {
    size += sizeOf(row.values);
    if (batch.push(row) < BATCH_ROWS && size < BATCH_SIZE) continue;
    batches.push(JSON.stringify(batch.splice(0)));
    size = 0;
  }
  if (batch.length > 0) batches.push(JSON.stringify(batch));
  return { ...rest, batches };
}

export function* unpack({ batches }: PackedFile): Iterable<Row[]> {
  for (const batch of batches) yield JSON.parse(batch) as Row[];
}

/** Each parser loads its own libraries, so that reading Markdown does not wait for a DOM. */
export const parsers = {
  markdown: async (text: string, options: ImportOptions) =>
    (await import('./formats/markdown.js')).parseMarkdown(text, options),
  page: async (html: string) => (await import('./formats/page.js')).parsePage(html),
  feed: async (xml: string, base?: string) =>
    packed((await import('./formats/feed.js')).parseFeed(xml, base)),
  workbook: async (bytes: Uint8Array, options: ImportOptions) =>
    packed(await (await import('./formats/workbook.js')).parseWorkbook(bytes, options)),
  parquet: async (bytes: Uint8Array) => (await import('./formats/parquet.js')).partsOf(bytes),
  parquetPart: async (bytes: Uint8Array, part: Part) =>
    packed({ rows: (await import('./formats/parquet.js')).readPart(bytes, part), warnings: [] }),
  pdf: async (bytes: Uint8Array) => (await import('./formats/pdf.js')).parsePdf(bytes),
  word: async (bytes: Uint8Array) => (await import('./formats/word.js')).parseWord(bytes),
  visit: async (html: string, url: string, rules?: ResultRules) =>
    (await import('./crawl/visit.js')).visit(html, url, rules),
};

export type Parsers = typeof parsers;

/** How many times its own size a parser's input unpacks to. Compressed formats hold about ten times their size. */
export const expansionOf = (parser: string): number =>
  /^(workbook|word|parquetPart|pdf)$/.test(parser) ? 10 : 1;

export type PlainFault = Pick<FileFault, 'message' | 'place' | 'code'>;

/** A parser's error as plain data, which can cross between threads. */
export function faultOf(error: unknown): PlainFault {
  if (error instanceof FileFault) return { message: error.message, place: error.place, code: error.code };
  if (error instanceof LatentError) return { message: error.message, code: error.code };
  return { message: `the file cannot be parsed (${messageOf(error)}).`, code: 'BAD_FILE' };
}

export const faultFrom = ({ message, place, code }: PlainFault) => new FileFault(message, place, code);
