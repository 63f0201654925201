import { LatentError } from '../../errors.js';
import type { DocumentInput } from '../../ingest/document.js';
import type { ImportOptions } from '../../ingest/options.js';
import { ParserThread } from '../../ingest/parser-thread.js';
import { preview, type Preview } from '../../ingest/preview.js';
import { DocumentReader } from '../../ingest/read.js';
import type { FileReport } from '../../ingest/report.js';
import type { Sources } from '../../ingest/source.js';
import { parseOptions } from '../../options.js';
import type { DocumentWriter, WriteCounts } from '../../storage/document-writer.js';
import { Corpora } from '../corpora/corpora.js';
import { Documents, type WriteSettings } from '../corpora/documents.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import type { WriteOptions } from './import-mode.js';

export interface Changes extends Omit<WriteCounts, 'deleted'> {
  removed: number;
}

export interface ImportReport extends Changes {
  files: FileReport[];
  warnings: string[];
}

/** What an import would do to its corpus. */
export interface Forecast {
  changes?: Changes;
  /** The message with which it would be refused. */
  refusal?: string;
  warnings?: string[];
}

type Batches = AsyncIterator<DocumentInput[], void>;

/** What the upload route and the command call a file that has no name. */
const UNNAMED = ['upload', 'standard input'];

export class Imports extends Service {
  private readonly corpora = this.app.use(Corpora);
  private readonly documents = this.app.use(Documents);
  private readonly parser = new ParserThread();
  /** For each corpus being imported into: how many imports are under way, and whether one of them created it. */
  private readonly underWay = new Map<string, { imports: number; created: boolean }>();

  /** What an import would make of files, and what it would change in a corpus. */
  async preview(
    sources: Sources,
    { mode, ...options }: ImportOptions & WriteOptions,
    signal: AbortSignal | undefined,
    corpus: string,
  ): Promise<Preview & Forecast> {
    const context = { parser: this.parser, signal };
    let forecast: Forecast = {};
    const found = await preview(sources, options, context, async (documents) => {
      forecast = await this.forecast(corpus, documents[Symbol.asyncIterator](), { mode, signal });
    });
    return { ...found, ...forecast, warnings: [...(forecast.warnings ?? []), ...found.warnings] };
  }

  /** Imports files as one revision. The corpus is created if need be, and is not left behind by a failure. */
  async import(
    corpus: string,
    sources: Sources,
    { mode, ...options }: ImportOptions & WriteOptions,
    signal?: AbortSignal,
  ): Promise<ImportReport> {
    const name = parseOptions(entityName, corpus, 'corpus');
    const reader = new DocumentReader(sources, options, { parser: this.parser, signal });
    const batches = reader[Symbol.asyncIterator]();
    try {
      // Most faults show in the first batch, and a slow sender keeps no other writer waiting until then.
      const first = await batches.next();
      let writer!: DocumentWriter;
      await this.write(name, (begun) => copy(first, batches, (writer = begun)), { mode, signal });
      const warnings = [...writer.warnings, ...reader.warnings];
      return { ...changesOf(writer.counts), files: reader.files, warnings };
    } finally {
      batches.return().catch(() => {});
    }
  }

  /** Goes through an import without publishing it. For a corpus that is empty or missing, it only counts the rows. */
  private async forecast(name: string, batches: Batches, settings: WriteSettings): Promise<Forecast> {
    const corpus = await this.corpora.find(name);
    // A fault in the first rows is the preview's own, and one further on is what the import would meet.
    const first = await batches.next();
    try {
      if (!corpus?.documentCount) return { changes: await asNew(first, batches) };
      let writer!: DocumentWriter;
      const rehearse = (begun: DocumentWriter) => copy(first, batches, (writer = begun));
      await this.documents.write(corpus, rehearse, { ...settings, preview: true });
      return {
        changes: changesOf(writer.counts),
        refusal: writer.refusal?.message,
        warnings: writer.warnings,
      };
    } catch (error) {
      if (!(error instanceof LatentError) || settings.signal?.aborted) throw error;
      return { refusal: error.message };
    } finally {
      batches.return?.().catch(() => {});
    }
  }

  private async write(
    name: string,
    change: (writer: DocumentWriter) => Promise<void>,
    settings: WriteSettings,
  ): Promise<void> {
    const { corpora } = this;
    const { corpus, created } = await corpora.ensure(name);
    const state = this.underWay.get(corpus.id) ?? { imports: 0, created };
    this.underWay.set(corpus.id, state);
    state.imports++;
    state.created ||= created;
    try {
      await this.documents.write(corpus, change, settings);
      state.created = false;
    } finally {
      if (--state.imports === 0) {
        this.underWay.delete(corpus.id);
        // The import's own error is the one to report.
        if (state.created) await corpora.deleteIfUnused(corpus).catch(() => {});
      }
    }
  }
}

const changesOf = ({ deleted, ...counts }: WriteCounts): Changes => ({ ...counts, removed: deleted });

async function asNew(first: IteratorResult<DocumentInput[], void>, batches: Batches): Promise<Changes> {
  let added = 0;
  for (let batch = first; !batch.done; batch = await batches.next()) added += batch.value.length;
  return { added, updated: 0, unchanged: 0, removed: 0 };
}

/** Reads each batch while the one before it is written. A write is always awaited, so that it can be undone. */
async function copy(first: IteratorResult<DocumentInput[], void>, rest: Batches, writer: DocumentWriter) {
  for (let batch = first; !batch.done;) {
    const next = rest.next();
    next.catch(() => {});
    if (writer.mode === 'replace') requireNames(batch.value);
    await writer.put(batch.value);
    batch = await next;
  }
}

/** All files without a name would count as one, and so replace each other. */
function requireNames(documents: readonly DocumentInput[]): void {
  if (!documents.some(({ provenance }) => UNNAMED.includes(provenance?.file ?? ''))) return;
  throw new LatentError(
    'BAD_INPUT',
    'mode=replace knows a file by its name, and this one has none. Give the upload a filename, or the command a path.',
  );
}
