import { dirname } from 'node:path/posix';
import { buffer } from 'node:stream/consumers';
import { parseOptions } from '../options.js';
import { pacer } from '../pacer.js';
import { capped, peek, unpacked, type Bytes } from './bytes.js';
import { Converter, type FoundColumns } from './conversion.js';
import { decode, decodeHead, wholeText } from './decoding.js';
import type { DocumentInput } from './document.js';
import { identify } from './format.js';
import { readCsv } from './formats/csv.js';
import { readJson, readJsonLines } from './formats/json.js';
import { readLines } from './formats/lines.js';
import { limits } from './limits.js';
import { importOptions, type Format, type ImportInput, type ImportOptions } from './options.js';
import { ParserThread } from './parser-thread.js';
import { FileFault, placeName, rowFrom, type Row } from './rows.js';

const MOST_WARNINGS = 100;
const [BATCH_DOCUMENTS, BATCH_CHARACTERS] = [1000, 1_000_000];

export interface Source {
  /** What messages call the file. Its extension tells the format. */
  name: string;
  /** Its path within the folder being imported, kept with a document that is a whole file. */
  path?: string;
  open(): Bytes | Iterable<Uint8Array>;
}

export type Sources = Iterable<Source> | AsyncIterable<Source>;

export interface ReadContext {
  signal?: AbortSignal;
  /** A thread to share with other imports. */
  parser?: ParserThread;
  /** The most documents in a batch. */
  batchSize?: number;
}

/** The one way in: files of any format become batches of documents, as fast as they are taken. */
export class DocumentReader implements AsyncIterable<DocumentInput[]> {
  /** What was left out, and why. */
  readonly warnings: string[] = [];
  /** How the latest file was read. */
  current?: { format: Format; encoding?: string; columns: FoundColumns };

  private readonly options: ImportOptions;
  private readonly parser: ParserThread;

  constructor(
    private readonly sources: Sources,
    options: ImportInput = {},
    private readonly context: ReadContext = {},
  ) {
    this.options = parseOptions(importOptions, options, 'options');
    this.parser = context.parser ?? new ParserThread();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<DocumentInput[], void> {
    const rest = pacer(this.context.signal);
    const { batchSize = BATCH_DOCUMENTS } = this.context;
    let batch: DocumentInput[] = [];
    let characters = 0;
    try {
      for await (const source of this.sources) {
        try {
          for await (const documents of this.documentsOf(source)) {
            for (const document of documents) {
              characters += document.text.length;
              if (batch.push(document) < batchSize && characters < BATCH_CHARACTERS) continue;
              yield batch;
              [batch, characters] = [[], 0];
              await rest();
            }
            await rest();
          }
        } catch (error) {
          throw error instanceof FileFault ? error.inFile(source.name) : error;
        }
      }
      if (batch.length > 0) yield batch;
    } finally {
      if (!this.context.parser) await this.parser.close();
    }
  }

  private async *documentsOf(source: Source): AsyncIterable<Iterable<DocumentInput>> {
    const warn = (warning: string) => {
      const count = this.warnings.length;
      if (count <= MOST_WARNINGS)
        this.warnings.push(count < MOST_WARNINGS ? `${source.name}: ${warning}` : 'And more.');
    };
    const { head, bytes, close } = await peek(unpacked(capped(source.open(), limits.file)));
    try {
      const { format, encoding } = identify(source.name, head, this.options);
      const identity = { file: source.path ?? source.name, hasOwnKeys: format === 'feed' };
      const converter = new Converter(source.name, this.options, identity);
      this.current = { format, encoding, columns: converter.found };
      const file = { source, head, bytes, format, encoding, warn };
      let isEmpty = true;
      for await (const rows of rowsOf(file, this.options, this.parser)) {
        isEmpty &&= rows.length === 0;
        for (let start = 0; start < rows.length; start += BATCH_DOCUMENTS) {
          yield converter.add(rows.slice(start, start + BATCH_DOCUMENTS));
        }
        // A long run of blank lines gives no rows, and must not hold up other requests either.
        if (rows.length === 0) yield [];
      }
      yield converter.finish();

      const { count, first } = converter.empty;
      if (first)
        warn(`left out ${count} row(s) with no text and no title, the first at ${placeName(first)}.`);
      else if (count > 0 || isEmpty) warn('the file holds no text.');
    } finally {
      await close();
    }
  }
}

interface OpenFile {
  source: Source;
  head: Buffer;
  bytes: Bytes;
  format: Format;
  encoding?: string;
  warn(warning: string): void;
}

async function* rowsOf(file: OpenFile, options: ImportOptions, parser: ParserThread): AsyncIterable<Row[]> {
  const { source, head, bytes, format, encoding = 'utf-8', warn } = file;
  const text = (limit = limits.file) => decode(capped(bytes, limit), encoding);
  const oneDocument = (fields: object) => {
    const path = source.path ?? source.name;
    return [rowFrom({ file: path, folder: path.includes('/') ? dirname(path) : '', ...fields })];
  };
  function* unpack({ batches, warnings }: { batches: string[]; warnings: string[] }) {
    warnings.forEach(warn);
    for (const batch of batches) yield JSON.parse(batch) as Row[];
  }

  if (head.length === 0) return;
  switch (format) {
    case 'csv':
    case 'tsv':
      return yield* readCsv(text(), decodeHead(head, encoding), { ...options, format }, warn);
    case 'json':
      return yield* readJson(text(), options);
    case 'jsonl':
      return yield* readJsonLines(text());
    case 'lines':
      return yield* readLines(text());
    case 'text':
      return yield oneDocument({ text: await wholeText(text(limits.record)) });
    case 'markdown':
      return yield oneDocument(await parser.run('markdown', await wholeText(text(limits.record)), options));
    case 'html':
      return yield oneDocument(await parser.run('page', await wholeText(text(limits.record))));
    case 'feed':
      return yield* unpack(await parser.run('feed', await wholeText(text(limits.wholeFile))));
    case 'xlsx':
      return yield* unpack(
        await parser.run('workbook', await buffer(capped(bytes, limits.wholeFile)), options),
      );
  }
}
