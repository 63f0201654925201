import { EventEmitter } from 'node:events';
import { z } from 'zod';
import type { Corpus } from '../../entities/corpus.js';
import { Document } from '../../entities/document.js';
import { LatentError, quote } from '../../errors.js';
import { documentInput, metadataInput, type DocumentInput } from '../../ingest/document.js';
import { choice, optionGroup } from '../../options.js';
import {
  matching,
  snapshotOf,
  visibleIn,
  type DocumentFilter,
  type Snapshot,
} from '../../storage/document-reader.js';
import { selectPositions } from '../../storage/document-selection.js';
import { DocumentWriter, type WriteCounts } from '../../storage/document-writer.js';
import type { Listing } from '../../storage/paging.js';
import { query, sql, type Sql } from '../../storage/sql.js';
import { Service } from '../service.js';
import { Corpora } from './corpora.js';

export const documentOrder = optionGroup('DocumentOrder', 'The order of a list of documents.', {
  field: choice('DocumentOrderField', 'What documents are ordered by.', {
    POSITION: 'The order in which they were first added.',
    DATE: 'Their dates. Undated documents count as the earliest.',
    KEY: 'Their keys, by code point.',
    TITLE: 'Their titles, by code point.',
  }).default('POSITION'),
  descending: z.boolean().default(false).describe('From last to first.'),
});

export type DocumentOrder = z.output<typeof documentOrder>;

const sortValues = {
  DATE: sql`coalesce(date, '-infinity')`,
  KEY: sql`key`,
  TITLE: sql`left(coalesce(title, ''), 200)`,
};

const { title, text, tags, date, url, metadata } = documentInput.shape;

export const updateDocumentInput = optionGroup(
  'UpdateDocumentInput',
  'Changes to a document. What is left out stays, and null clears.',
  {
    title: title.nullable(),
    text: text.optional(),
    tags,
    date: date.nullable(),
    url: url.nullable(),
    metadata,
  },
);

export interface DocumentPlace {
  readonly corpusId: string;
  readonly position: number;
}

/** The version of a document that its corpus's latest revision sees. */
const published = sql`added_in <= corpora.revision AND (removed_in IS NULL OR removed_in > corpora.revision) AND name IS NOT NULL`;

export class Documents extends Service {
  /** Tells of each revision that this process publishes. */
  readonly events = new EventEmitter<{ published: [Snapshot] }>();
  private readonly source = { connection: this.app.database.pool, cache: this.app.cache };

  /** The positions of the documents that meet a filter, in ascending order. */
  select(snapshot: Snapshot, filter?: DocumentFilter, signal?: AbortSignal): Promise<Int32Array> {
    return selectPositions(this.source, snapshot, filter, signal);
  }

  /** Runs `change` as one revision of the corpus: all of it is stored, or none. */
  write({ id }: Corpus, change: (writer: DocumentWriter) => Promise<void>): Promise<WriteCounts> {
    return this.app.locks.hold(id, async (connection) => {
      const writer = await DocumentWriter.begin(connection, id);
      try {
        await change(writer);
        const published = await writer.publish();
        if (published) this.events.emit('published', published);
        return writer.counts;
      } catch (error) {
        // What cannot be undone now is invisible, and the next writer undoes it.
        await writer.discard().catch(() => {});
        throw error;
      }
    });
  }

  async add(corpus: string, documents: readonly DocumentInput[]): Promise<WriteCounts> {
    return this.write(await this.app.use(Corpora).named(corpus), (writer) => writer.put(documents));
  }

  async update(
    corpusName: string,
    key: string,
    changes: z.output<typeof updateDocumentInput>,
  ): Promise<Document> {
    const corpus = await this.app.use(Corpora).named(corpusName);
    const latest = sql`SELECT * FROM documents WHERE corpus_id = ${corpus.id} AND key = ${key} AND removed_in IS NULL`;
    let updated!: Document;
    await this.write(corpus, async (writer) => {
      const read = async () =>
        (await query(writer.connection, latest)).map((row) => this.app.database.hydrate(Document, row))[0];
      const stored = await read();
      if (!stored) throw noSuchDocument(key);
      const { title, text, tags, date, url, metadata } = { ...stored, ...changes };
      await writer.put([
        {
          key,
          title: title ?? undefined,
          text,
          tags,
          date: date ?? undefined,
          url: url ?? undefined,
          metadata: metadataInput.parse(metadata),
        },
      ]);
      updated = await read();
    });
    return updated;
  }

  async delete(corpus: string, keys: readonly string[]): Promise<WriteCounts> {
    return this.write(await this.app.use(Corpora).named(corpus), (writer) =>
      writer.remove(sql`key = ANY(${keys})`),
    );
  }

  listing(corpus: Corpus, filter?: DocumentFilter, order?: DocumentOrder): Listing<Document> {
    const field = order?.field ?? 'POSITION';
    return {
      entity: Document,
      table: sql`documents`,
      where: sql`${visibleIn(snapshotOf(corpus))} AND ${matching(filter)}`,
      key: sql`position`,
      sort: field === 'POSITION' ? undefined : { name: field, value: sortValues[field] },
      descending: order?.descending,
      size: filter ? undefined : corpus.documentCount,
    };
  }

  byPlaces(places: readonly DocumentPlace[]): Promise<(Document | undefined)[]> {
    return this.lookUp(places, sql`position`, sql`${places.map(({ position }) => position)}::integer[]`);
  }

  async byKeys(keys: readonly { corpusId: string; key: string }[]): Promise<(Document | LatentError)[]> {
    const documents = await this.lookUp(keys, sql`key`, sql`${keys.map(({ key }) => key)}::text[]`);
    return documents.map((document, i) => document ?? noSuchDocument(keys[i].key));
  }

  private async lookUp(
    wanted: readonly { corpusId: string }[],
    column: Sql,
    values: Sql,
  ): Promise<(Document | undefined)[]> {
    const { database } = this.app;
    const rows = await database.query(sql`
      SELECT found.*, wanted.number::integer
      FROM unnest(${wanted.map(({ corpusId }) => corpusId)}::uuid[], ${values}) WITH ORDINALITY AS wanted (id, value, number)
      JOIN corpora USING (id),
      LATERAL (SELECT * FROM documents WHERE corpus_id = wanted.id AND ${column} = wanted.value AND ${published} LIMIT 1) AS found`);
    const documents = new Array<Document | undefined>(wanted.length).fill(undefined);
    for (const row of rows) documents[(row.number as number) - 1] = database.hydrate(Document, row);
    return documents;
  }
}

const noSuchDocument = (key: string) =>
  new LatentError('NOT_FOUND', `The corpus has no document with the key ${quote(key)}.`);
