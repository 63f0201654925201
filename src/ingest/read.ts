import type { LatentError } from '../errors.js';
import { parseOptions } from '../options.js';
import { pacer } from '../pacer.js';
import { capped, collected, peek, unpacked } from './bytes.js';
import { Converter } from './conversion.js';
import type { DocumentInput } from './document.js';
import { isClutter, isImportable, skippedWarning } from './files.js';
import { identify } from './format.js';
import { limits } from './limits.js';
import { rowsOf, type OpenFile } from './open-file.js';
import { importOptions, setting, type ImportInput, type ImportOptions } from './options.js';
import { ParserThread } from './parser-thread.js';
import { addReport, reportsOf, type FileReport } from './report.js';
import { FileFault, sizeOf } from './rows.js';
import type { Source, Sources } from './source.js';
import { Warnings } from './warnings.js';

const MOST_WARNINGS = 100;
/** A batch ends at this many documents, or this many characters in all their fields. */
const BATCH_DOCUMENTS = 1000;
const BATCH_SIZE = 1_000_000;

export interface ReadContext {
  signal?: AbortSignal;
  /** A thread to share with other imports. */
  parser?: ParserThread;
}

type Documents = AsyncIterable<Iterable<DocumentInput>>;

/** The one way in: files of any format become batches of documents, as fast as they are taken. */
export class DocumentReader implements AsyncIterable<DocumentInput[]> {
  /** What was left out, and why. A file's warnings and reports are added when it is closed. */
  readonly warnings: string[] = [];
  /** The first file, as far as it has been read. */
  first?: OpenFile;

  private readonly reports = new Map<string, FileReport>();
  /** Why the first table in a folder that has no text was left out. It is the error if no other file has any. */
  private textless?: LatentError;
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

  /** How the files were read. */
  get files(): FileReport[] {
    return [...this.reports.values()];
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<DocumentInput[], void> {
    const rest = pacer(this.context.signal);
    let batch: DocumentInput[] = [];
    let size = 0;
    try {
      for await (const source of this.sources) {
        for await (const documents of this.documentsOf(source, this.options)) {
          for (const document of documents) {
            size +=
              document.text.length + sizeOf([document.title, document.url, document.tags, document.metadata]);
            if (batch.push(document) < BATCH_DOCUMENTS && size < BATCH_SIZE) continue;
            yield batch;
            batch = [];
            size = 0;
            await rest();
          }
          await rest();
        }
      }
      if (this.textless && this.files.every(({ documentCount }) => documentCount === 0)) throw this.textless;
      if (batch.length > 0) yield batch;
    } finally {
      if (!this.context.parser) await this.parser.close();
    }
  }

  /** `archive` is the name of the zip file that the source lies in. */
  private async *documentsOf(source: Source, options: ImportOptions, archive?: string): Documents {
    const warnings = new Warnings();
    let close: (() => unknown) | undefined;
    try {
      const peeked = await peek(unpacked(capped(source.open(), limits.file)));
      const { head, bytes } = peeked;
      close = peeked.close;
      const { name, path = name, inFolder } = source;
      const { format, encoding } = identify(source, head, options, warnings);
      const file: OpenFile = {
        source,
        head,
        bytes,
        warnings,
        name,
        inFolder,
        file: archive ?? path,
        format,
        encoding,
      };
      if (file.format !== 'zip') yield* this.documentsInFile(file, options);
      else if (archive) warnings.add('left out this archive inside an archive. Unpack it first.');
      else yield* this.documentsInArchive(file, options);
    } catch (error) {
      throw named(error, source.name);
    } finally {
      for (const warning of warnings.list()) this.warn(`${source.name}: ${warning}`);
      await close?.();
    }
  }

  private async *documentsInFile(file: OpenFile, options: ImportOptions): Documents {
    const converter = new Converter(file, options);
    this.first ??= file;
    try {
      for await (const rows of rowsOf(file, options, this.parser)) {
        for (let start = 0; start < rows.length; start += BATCH_DOCUMENTS) {
          yield naming(converter.add(rows.slice(start, start + BATCH_DOCUMENTS)), file.name);
        }
        // A long run of blank lines gives no rows, and must not hold up other requests either.
        if (rows.length === 0) yield [];
      }
      yield naming(converter.finish(), file.name);
      const isEmpty = converter.mappings.every(({ documentCount }) => documentCount === 0);
      if (isEmpty && file.warnings.list().length === 0) file.warnings.add('the file holds no text.');
    } catch (error) {
      const lacksText = error instanceof FileFault && error.columns && converter.mappings.length === 0;
      if (!lacksText || !file.inFolder) throw error;
      this.textless ??= error.inFile(file.name);
      file.warnings.add(`left out the file, as ${error.message}`);
    } finally {
      for (const report of reportsOf(file, converter.mappings)) addReport(this.reports, report);
    }
  }

  /** An archive is read as a folder is. */
  private async *documentsInArchive(archive: OpenFile, given: ImportOptions): Documents {
    const options = { ...given, format: given.format === 'zip' ? undefined : given.format };
    const { membersOf } = await import('./formats/zip.js');
    const members = await membersOf(
      await collected(capped(archive.bytes, limits.wholeFile)),
      options.encoding,
    );
    const listed = members.filter(({ path }) => !path.split('/').some(isClutter));
    const skipped = listed.filter(({ path }) => !isImportable(path, Boolean(options.format)));
    if (skipped.length === listed.length) {
      const remedy = `To read every file whatever its name, set ${setting('format', 'text')} or another format.`;
      throw new FileFault(`the archive holds no file of a known format. ${remedy}`);
    }
    if (skipped.length > 0) archive.warnings.add(skippedWarning(skipped.map(({ path }) => path)));
    for (const member of listed.filter(({ path }) => isImportable(path, Boolean(options.format)))) {
      const source = { ...member, name: `${archive.name}/${member.path}`, inFolder: true };
      yield* this.documentsOf(source, options, archive.file);
    }
  }

  private warn(warning: string): void {
    const count = this.warnings.length;
    if (count <= MOST_WARNINGS) this.warnings.push(count < MOST_WARNINGS ? warning : 'And more.');
  }
}

const named = (error: unknown, name: string) => (error instanceof FileFault ? error.inFile(name) : error);

/** Rows are converted only as they are taken, which is outside the function that has their file open. */
function* naming(documents: Iterable<DocumentInput>, name: string): Iterable<DocumentInput> {
  try {
    yield* documents;
  } catch (error) {
    throw named(error, name);
  }
}
