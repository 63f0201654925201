import type { DocumentInput } from '../../ingest/document.js';
import type { ImportOptions } from '../../ingest/options.js';
import { ParserThread } from '../../ingest/parser-thread.js';
import { preview, type Preview } from '../../ingest/preview.js';
import { DocumentReader, type Sources } from '../../ingest/read.js';
import { parseOptions } from '../../options.js';
import type { DocumentWriter, WriteCounts } from '../../storage/document-writer.js';
import { Corpora } from '../corpora/corpora.js';
import { Documents } from '../corpora/documents.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';

export interface ImportReport extends Omit<WriteCounts, 'deleted'> {
  warnings: string[];
}

type Batches = AsyncGenerator<DocumentInput[], void>;

export class Imports extends Service {
  private readonly parser = new ParserThread();
  /** For each corpus being imported into: how many imports are under way, and whether one of them created it. */
  private readonly underWay = new Map<string, { imports: number; created: boolean }>();

  preview(sources: Sources, options: ImportOptions, signal?: AbortSignal): Promise<Preview> {
    return preview(sources, options, { parser: this.parser, signal });
  }

  /** Imports files as one revision. The corpus is created if need be, and is not left behind by a failure. */
  async import(
    corpus: string,
    sources: Sources,
    options: ImportOptions,
    signal?: AbortSignal,
  ): Promise<ImportReport> {
    const name = parseOptions(entityName, corpus, 'corpus');
    const reader = new DocumentReader(sources, options, { parser: this.parser, signal });
    const batches = reader[Symbol.asyncIterator]();
    try {
      // Most faults show in the first batch, and a slow sender keeps no other writer waiting until then.
      const first = await batches.next();
      const { added, updated, unchanged } = await this.write(name, (writer) => copy(first, batches, writer));
      return { added, updated, unchanged, warnings: reader.warnings };
    } finally {
      batches.return().catch(() => {});
    }
  }

  private async write(name: string, change: (writer: DocumentWriter) => Promise<void>): Promise<WriteCounts> {
    const corpora = this.app.use(Corpora);
    const { corpus, created } = await corpora.ensure(name);
    const state = this.underWay.get(corpus.id) ?? { imports: 0, created };
    this.underWay.set(corpus.id, state);
    state.imports++;
    state.created ||= created;
    try {
      const counts = await this.app.use(Documents).write(corpus, change);
      state.created = false;
      return counts;
    } finally {
      if (--state.imports === 0) {
        this.underWay.delete(corpus.id);
        // The import's own error is the one to report.
        if (state.created) await corpora.deleteIfUnused(corpus).catch(() => {});
      }
    }
  }
}

/** Reads each batch while the one before it is written. A write is always awaited, so that it can be undone. */
async function copy(first: IteratorResult<DocumentInput[], void>, rest: Batches, writer: DocumentWriter) {
  for (let batch = first; !batch.done;) {
    const next = rest.next();
    next.catch(() => {});
    await writer.put(batch.value);
    batch = await next;
  }
}
