import { hash as hashOf } from 'node:crypto';
import { LatentError, quote } from '../errors.js';
import type { DocumentInput } from '../ingest/document.js';
import { setting } from '../ingest/options.js';
import { KeyFilter } from './key-filter.js';
import { documentBytes, type Snapshot } from './snapshot.js';
import { inBatches, query, sql, type Connection, type Sql } from './sql.js';

export interface WriteCounts {
  added: number;
  updated: number;
  unchanged: number;
  deleted: number;
}

/** A statement of this size holds the embedded database for some tens of milliseconds. */
const [BATCH_ROWS, BATCH_CHARACTERS] = [1000, 1_000_000];

/**
 * Hides a corpus's id from the planner. Its statistics say that a new corpus is empty, so it would take any index
 * and read the whole corpus for each key.
 */
const unforeseen = (corpusId: string) => sql`(SELECT ${corpusId}::uuid)`;

interface StoredVersion {
  key: string;
  hash: string;
  position: number;
  added_in: number;
}

/**
 * Builds the next revision of a corpus in short statements that no reader sees, and publishes it in one. The
 * connection must hold the corpus's write lock.
 */
export class DocumentWriter {
  readonly counts: WriteCounts = { added: 0, updated: 0, unchanged: 0, deleted: 0 };
  /** How often a content without a key has come up in this write, for those that have come up more than once. */
  private readonly repeats = new Map<string, number>();
  /** One bit for each earlier document, set once this write has met it. New rows are known by their revision. */
  private readonly met: Uint8Array;
  /** A corpus that began empty has only the keys of this write, so most need not be looked up. */
  private readonly written?: KeyFilter;

  private constructor(
    readonly connection: Connection,
    private readonly corpusId: string,
    private readonly revision: number,
    private readonly firstPosition: number,
  ) {
    this.met = new Uint8Array(Math.ceil(firstPosition / 8));
    if (firstPosition === 0) this.written = new KeyFilter();
  }

  /** Starts from the published revision, clearing away whatever an earlier writer left unpublished. */
  static async begin(connection: Connection, corpusId: string): Promise<DocumentWriter> {
    const [corpus] = await query<{ revision: number; next_position: number }>(
      connection,
      sql`SELECT revision, next_position FROM corpora WHERE id = ${corpusId} AND name IS NOT NULL`,
    );
    if (!corpus) throw corpusDeleted();
    const writer = new DocumentWriter(connection, corpusId, corpus.revision + 1, corpus.next_position);
    await writer.discard();
    return writer;
  }

  /** Adds documents, and replaces those whose keys are taken. */
  async put(documents: readonly DocumentInput[]): Promise<void> {
    for (let start = 0, end = 0; start < documents.length; start = end) {
      for (
        let size = 0;
        end < documents.length && end - start < BATCH_ROWS && size < BATCH_CHARACTERS;
        end++
      ) {
        size += documents[end].text.length;
      }
      await this.putBatch(documents.slice(start, end));
    }
  }

  /** Deletes the documents that meet a condition. */
  async remove(condition: Sql): Promise<void> {
    this.counts.deleted += await inBatches(this.connection, {
      table: sql`documents`,
      set: sql`removed_in = ${this.revision}, removed_at = now()`,
      where: sql`corpus_id = ${this.corpusId} AND removed_in IS NULL AND ${condition}`,
    });
  }

  /** Returns the new revision, unless nothing has changed. */
  async publish(): Promise<Snapshot | undefined> {
    const { added, updated, deleted } = this.counts;
    if (added + updated + deleted === 0) return undefined;
    // The planner needs to know of many new rows, and the embedded database never looks by itself.
    if (added > Math.max(BATCH_ROWS, this.firstPosition / 10)) {
      await query(this.connection, sql`ANALYZE documents (corpus_id, position, added_in, removed_in)`);
    }
    const published = await query(
      this.connection,
      sql`UPDATE corpora
          SET revision = ${this.revision}, document_count = document_count + ${added - deleted}, next_position = ${this.firstPosition + added}
          WHERE id = ${this.corpusId} AND name IS NOT NULL RETURNING id`,
    );
    if (published.length === 0) throw corpusDeleted();
    return { corpusId: this.corpusId, revision: this.revision };
  }

  /** Undoes all that is unpublished. */
  async discard(): Promise<void> {
    const { connection, corpusId } = this;
    const published = sql`(SELECT revision FROM corpora WHERE id = ${corpusId})`;
    const unpublished = (column: Sql) =>
      sql`corpus_id = ${corpusId} AND ${column} = ${this.revision} AND ${this.revision} > ${published}`;
    const table = sql`documents`;
    await inBatches(connection, { table, where: unpublished(sql`added_in`), bytes: documentBytes });
    await inBatches(connection, {
      table,
      set: sql`removed_in = NULL, removed_at = NULL`,
      where: unpublished(sql`removed_in`),
    });
  }

  private async putBatch(documents: readonly DocumentInput[]): Promise<void> {
    const { connection, corpusId, revision, counts } = this;
    const contents = documents.map(withHash);
    const versions = await this.latestVersions(contents.map(({ key, hash }) => key ?? hash));
    const numbered = this.assignKeys(contents, versions);
    for (const [key, version] of await this.latestVersions(numbered)) versions.set(key, version);

    const [rows, replaced]: [Content[], number[]] = [[], []];
    for (const [index, content] of contents.entries()) {
      const { key = '', hash } = content;
      const old = versions.get(key);
      if (old && old.hash !== hash && this.hasMet(old)) throw duplicateKey(key, documents[index].origin);
      const position = old?.position ?? this.firstPosition + counts.added;
      versions.set(key, { key, hash, position, added_in: revision });
      counts[!old ? 'added' : old.hash === hash ? 'unchanged' : 'updated']++;
      if (position < this.firstPosition) this.met[position >> 3] |= 1 << (position & 7);
      if (old?.hash === hash) continue;
      if (old) replaced.push(position);
      content.position = position;
      rows.push(content);
      this.written?.add(key);
    }
    if (rows.length === 0) return;

    await query(
      connection,
      sql`WITH retired AS (
            UPDATE documents SET removed_in = ${revision}, removed_at = now()
            WHERE corpus_id = ${unforeseen(corpusId)} AND position = ANY(${replaced}) AND removed_in IS NULL)
          INSERT INTO documents (corpus_id, added_in, position, key, hash, title, text, tags, date, url, metadata)
          SELECT ${corpusId}, ${revision}, * FROM jsonb_to_recordset(${JSON.stringify(rows)})
            AS row (position integer, key text, hash text, title text, text text, tags text[], date timestamptz, url text, metadata jsonb)`,
    );
  }

  /** Asking for a range in order leaves the planner no choice but the index of keys. */
  private async latestVersions(wanted: string[]): Promise<Map<string, StoredVersion>> {
    const keys = wanted.filter((key) => this.written?.mayHave(key) ?? true);
    if (keys.length === 0) return new Map();
    const stored = await query<StoredVersion>(
      this.connection,
      sql`SELECT found.* FROM unnest(${keys}::text[]) AS wanted, LATERAL (
            SELECT key, hash, position, added_in FROM documents
            WHERE corpus_id = ${unforeseen(this.corpusId)} AND key BETWEEN wanted AND wanted AND removed_in IS NULL
            ORDER BY key LIMIT 1) AS found`,
    );
    return new Map(stored.map((version) => [version.key, version]));
  }

  private hasMet({ position, added_in }: StoredVersion): boolean {
    return added_in === this.revision || (this.met[position >> 3] & (1 << (position & 7))) > 0;
  }

  /**
   * A document without a key is known by its hash, and by how many equal ones came before it in this write. The
   * database remembers the first of each, so that memory need not. Returns the keys that carry a number.
   */
  private assignKeys(contents: Content[], versions: Map<string, StoredVersion>): string[] {
    const inBatch = new Set<string>();
    const numbered: string[] = [];
    for (const content of contents.filter(({ key }) => key === undefined)) {
      const { hash } = content;
      const first = versions.get(hash);
      const before = this.repeats.get(hash) ?? (inBatch.has(hash) || (first && this.hasMet(first)) ? 1 : 0);
      inBatch.add(hash);
      content.key = before === 0 ? hash : `${hash}-${before + 1}`;
      if (before === 0) continue;
      this.repeats.set(hash, before + 1);
      numbered.push(content.key);
    }
    return numbered;
  }
}

type Content = DocumentInput & { hash: string; position?: number };

function withHash({ key, title, text, tags = [], date, url, metadata = {} }: DocumentInput): Content {
  const content = { title, text, tags: [...new Set(tags)], date, url, metadata };
  return { key, hash: hashOf('sha256', JSON.stringify(content)).slice(0, 24), ...content };
}

function duplicateKey(key: string, origin?: string): LatentError {
  if (!origin) {
    return new LatentError(
      'BAD_INPUT',
      `Two different documents have the key ${quote(key)}. Give each its own, or none.`,
    );
  }
  const remedy = `Give each its own, or key documents by their content with ${setting('keyColumn', 'none')}.`;
  return new LatentError(
    'BAD_FILE',
    `${origin}: an earlier, different document also has the key ${quote(key)}. ${remedy}`,
  );
}

const corpusDeleted = () =>
  new LatentError('NOT_FOUND', 'The corpus was deleted while it was being written to.');
