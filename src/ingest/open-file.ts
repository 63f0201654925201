import { dirname } from 'node:path/posix';
import { text as wholeText } from 'node:stream/consumers';
import { capped, collected, type Bytes } from './bytes.js';
import type { RowSource } from './columns/mapping.js';
import { decode, decodeHead } from './decoding.js';
import { readChat } from './formats/chat.js';
import { readCsv } from './formats/csv.js';
import { findDialect } from './formats/dialect.js';
import { readJson, readJsonGrid, readJsonLines } from './formats/json.js';
import { JsonLayout } from './formats/json-layouts.js';
import { readLines } from './formats/lines.js';
import { readReferences } from './formats/references.js';
import { inMegabytes, isOverpacked, limits } from './limits.js';
import type { ImportOptions } from './options.js';
import type { ParserThread } from './parser-thread.js';
import { unpack, type PackedFile } from './parsers.js';
import { FileFault, rowFrom, type Row, type SheetSummary } from './rows.js';
import type { Source } from './source.js';

/** A file whose format is known. Reading it fills in what else is found out about it. */
export interface OpenFile extends RowSource {
  source: Source;
  head: Buffer;
  bytes: Bytes;
  encoding?: string;
  json?: JsonLayout;
  sheets?: SheetSummary[];
}

const SCAN =
  'the PDF has no text layer, so it is probably a scan. Run it through text recognition (OCR) first.';

/** The rows of a file of any format but zip. */
export async function* rowsOf(
  file: OpenFile,
  options: ImportOptions,
  parser: ParserThread,
): AsyncIterable<Row[]> {
  const { source, bytes, format, encoding = 'utf-8', warnings } = file;
  const text = (limit = limits.file) => decode(capped(bytes, limit), encoding, options.badBytes);
  const head = () => decodeHead(file.head, encoding, options.badBytes);
  const allBytes = () => collected(capped(bytes, limits.wholeFile));
  const oneDocument = (fields: object) => {
    const path = source.path ?? source.name;
    return [rowFrom({ file: path, folder: path.includes('/') ? dirname(path) : '', ...fields })];
  };
  const unpacked = (packed: PackedFile) => {
    warnings.add(...packed.warnings);
    file.sheets = packed.sheets;
    return unpack(packed);
  };

  if (file.head.length === 0) return;
  switch (format) {
    case 'csv':
    case 'tsv': {
      const dialect = findDialect(head(), { ...options, format });
      file.delimiter = dialect.delimiter;
      return yield* readCsv(text(), dialect, options, warnings);
    }
    case 'json':
    case 'jsonl': {
      const start = head();
      file.json = new JsonLayout(options, warnings);
      if (/^\s*\[\s*\[/.test(start)) return yield* readJsonGrid(text(limits.record), file.json);
      return yield* format === 'json' ? readJson(text(), start, file.json) : readJsonLines(text(), file.json);
    }
    case 'lines':
      return yield* readLines(text());
    case 'chat':
      return yield* readChat(text(), warnings);
    case 'references':
      return yield* readReferences(text(), head());
    case 'text':
      return yield oneDocument({ text: await wholeText(text(limits.record)) });
    case 'markdown':
      return yield oneDocument(await parser.run('markdown', await wholeText(text(limits.record)), options));
    case 'html':
      return yield oneDocument(await parser.run('page', await wholeText(text(limits.record))));
    case 'docx':
      return yield oneDocument(await parser.run('word', await allBytes()));
    case 'pdf': {
      const pdf = await parser.run('pdf', await allBytes());
      warnings.add(...pdf.warnings);
      if (pdf.fields.text || pdf.fields.title) return yield oneDocument(pdf.fields);
      // One scan among hundreds of reports should not keep the rest out.
      if (source.inFolder) return warnings.add(SCAN);
      throw new FileFault(SCAN);
    }
    case 'feed':
      return yield* unpacked(await parser.run('feed', await wholeText(text(limits.wholeFile))));
    case 'xlsx':
      return yield* unpacked(await parser.run('workbook', await allBytes(), options));
    case 'parquet':
      return yield* readParquet(await allBytes(), parser);
  }
}

/** The bytes are held whole, since a Parquet file lists its row groups at its end. */
async function* readParquet(bytes: Uint8Array, parser: ParserThread): AsyncIterable<Row[]> {
  let size = 0;
  for (const part of await parser.run('parquet', bytes)) {
    const packed = await parser.run('parquetPart', bytes.subarray(part.start, part.end), part);
    for (const batch of packed.batches) size += batch.length;
    if (size > limits.file || isOverpacked(size, bytes.length)) {
      const message = `the file unpacks to over ${inMegabytes(size)}, which is too much. Split it, or save it as JSON Lines.`;
      throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
    }
    yield* unpack(packed);
  }
}
