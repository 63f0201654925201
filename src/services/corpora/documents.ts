import { EventEmitter } from 'node:events';
import { z } from 'zod';
import type { Corpus } from '../../entities/corpus.js';
import type { Document } from '../../entities/document.js';
import { LatentError, quote } from '../../errors.js';
import { documentInput, type DocumentInput } from '../../ingest/document.js';
import { choice, optionGroup } from '../../options.js';
import { requireFields } from '../../storage/catalog.js';
import { withProvenance } from '../../storage/document-content.js';
import type { DocumentFilter } from '../../storage/document-filter.js';
import type { WriteMode } from '../../storage/document-keys.js';
import { listPositions, type DocumentOrder, type Window } from '../../storage/document-listing.js';
import { lookUpDocuments, type LargeColumn, type Requester } from '../../storage/document-lookup.js';
import { selectPositions } from '../../storage/document-selection.js';
import { DocumentWriter, type WriteCounts } from '../../storage/document-writer.js';
import type { Page } from '../../storage/paging.js';
import { snapshotOf, type Snapshot } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { Service } from '../service.js';
import { Corpora } from './corpora.js';

export const documentOrder = optionGroup('DocumentOrder', 'The order of a list of documents.', {
  field: choice('DocumentOrderField', 'What documents are ordered by.', {
    POSITION: 'The order in which they were first added.',
    DATE: 'Their dates. Undated documents count as the earliest.',
    KEY: 'Their keys, by code point.',
    TITLE: 'Their titles, by code point.',
  }).default('POSITION'),
  metadata: z
    .string()
    .optional()
    .describe(
      'A field of the metadata to order by instead: first those without it, then text, then numbers.',
    ),
  descending: z.boolean().default(false).describe('From last to first.'),
});

const { title, text, tags, date, url, metadata } = documentInput.shape;

export const updateDocumentInput = optionGroup(
  'UpdateDocumentInput',
  'Changes to a document. What is left out stays, and null clears.',
  {
    title: title.nullable(),
    text: text.optional(),
    tags: tags.nullable(),
    date: date.nullable(),
    url: url.nullable(),
    metadata: metadata.nullable(),
  },
);

export interface DocumentPlace {
  readonly corpusId: string;
  readonly position: number;
}

export interface WriteSettings {
  readonly mode?: WriteMode;
  /** Count the changes, and store none of them. */
  readonly preview?: boolean;
  /** Ends the wait for other writers of the corpus. */
  readonly signal?: AbortSignal;
}

export class Documents extends Service {
  /** Tells of each revision that this process publishes. */
  readonly events = new EventEmitter<{ published: [Snapshot, WriteCounts] }>();
  private readonly corpora = this.app.use(Corpora);

  /** Runs `change` as one revision of the corpus: all of it is stored, or none. */
  write(
    { id }: Corpus,
    change: (writer: DocumentWriter) => Promise<unknown>,
    { mode, preview, signal }: WriteSettings = {},
  ): Promise<WriteCounts> {
    return this.app.locks.hold(
      id,
      async (connection) => {
        const writer = await DocumentWriter.begin(connection, id, mode);
        try {
          await change(writer);
          await writer.finish();
          const published = preview ? await writer.discard() : await writer.publish();
          if (published) this.events.emit('published', published, writer.counts);
          return writer.counts;
        } catch (error) {
          // What cannot be undone now is invisible, and the next writer undoes it.
          await writer.discard().catch(() => {});
          throw error;
        }
      },
      signal,
    );
  }

  /** With a `file`, the documents count as its rows. */
  async add(
    corpus: string,
    documents: readonly DocumentInput[],
    { file, ...settings }: WriteSettings & { file?: string } = {},
  ): Promise<WriteCounts> {
    if (settings.mode === 'replace' && file === undefined)
      throw new LatentError('BAD_INPUT', 'mode is "replace", which needs the name of the `file` to replace.');
    const rows = file === undefined ? documents : withProvenance(documents, file);
    return this.write(await this.corpora.named(corpus), (writer) => writer.put(rows), settings);
  }

  async update(
    corpusName: string,
    key: string,
    changes: z.output<typeof updateDocumentInput>,
  ): Promise<Document> {
    const corpus = await this.corpora.named(corpusName);
    await this.write(corpus, (writer) => writer.edit(key, changes));
    const [document] = await this.byKeys([{ corpusId: corpus.id, key }]);
    if (document instanceof Error) throw document;
    return document;
  }

  async delete(corpus: string, keys: readonly string[]): Promise<WriteCounts> {
    return this.write(await this.corpora.named(corpus), (writer) => writer.remove(keys));
  }

  /** How many documents meet a filter, and a way to page through them. */
  async list(
    corpus: Corpus,
    { filter, order = documentOrder.parse({}) }: { filter?: DocumentFilter; order?: DocumentOrder },
    signal?: AbortSignal,
  ): Promise<{ count: number; page(window: Window): Promise<Page<number>> }> {
    const snapshot = snapshotOf(corpus);
    if (order.metadata !== undefined) await requireFields(this.app.store, snapshot, [order.metadata], signal);
    const only = filter && (await selectPositions(this.app.store, snapshot, filter, signal));
    return {
      count: only?.length ?? corpus.documentCount,
      page: (window) => listPositions(this.app.store.connection, { snapshot, only, order }, window, signal),
    };
  }

  byPlaces(
    places: readonly DocumentPlace[],
    requester?: Requester,
    columns?: readonly LargeColumn[],
  ): Promise<(Document | undefined)[]> {
    const corpusIds = places.map(({ corpusId }) => corpusId);
    const values = sql`${places.map(({ position }) => position)}::integer[]`;
    return lookUpDocuments(this.app.database, { corpusIds, by: sql`position`, values, columns }, requester);
  }

  async byKeys(
    keys: readonly { corpusId: string; key: string }[],
    requester?: Requester,
    columns?: readonly LargeColumn[],
  ): Promise<(Document | LatentError)[]> {
    const corpusIds = keys.map(({ corpusId }) => corpusId);
    const values = sql`${keys.map(({ key }) => key)}::text[]`;
    const found = await lookUpDocuments(
      this.app.database,
      { corpusIds, by: sql`key`, values, columns },
      requester,
    );
    return found.map((document, i) => document ?? noSuchDocument(keys[i].key));
  }
}

const noSuchDocument = (key: string) =>
  new LatentError('NOT_FOUND', `The corpus has no document with the key ${quote(key)}.`);
