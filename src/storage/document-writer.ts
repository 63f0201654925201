import type { LatentError } from '../errors.js';
import type { DocumentInput, Provenance } from '../ingest/document.js';
import { batchesOf } from './batches.js';
import { hashed, merged, withSortedNames, type Hashed, type StoredContent } from './document-content.js';
import { KeyAssigner, unforeseen, type Incoming, type Placed, type WriteMode } from './document-keys.js';
import { documentSteps } from './document-steps.js';
import { findSuccessors } from './document-successors.js';
import { documentBytes, type Snapshot } from './snapshot.js';
import { inBatches, query, sql, type Connection, type Sql } from './sql.js';
import { clashingKeys, corpusDeleted, duplicateKey, type Clashes } from './write-refusals.js';

export interface WriteCounts {
  added: number;
  updated: number;
  unchanged: number;
  deleted: number;
}

/** A statement of this size holds the embedded database for some tens of milliseconds. */
const BATCH = { items: 1000, size: 2 ** 20 };

const lostEdits = (count: number) =>
  `${count} of the removed documents had been edited, and their edits go with them. ` +
  'A row keeps its edits through a change of its text only if it has a key.';

/** A version to store. */
interface NewVersion extends Hashed {
  readonly key: string;
  readonly position: number;
  readonly file: string | null;
  readonly rowHash: string;
}

/**
 * Builds the next revision of a corpus in short statements that no reader sees, and publishes it in one. The
 * connection must hold the corpus's write lock, and run its statements in the order in which they are given.
 */
export class DocumentWriter {
  readonly counts: WriteCounts = { added: 0, updated: 0, unchanged: 0, deleted: 0 };
  /** What the counts do not show. It is whole after `finish`. */
  readonly warnings: string[] = [];
  private readonly keys: KeyAssigner;
  private readonly files = new Map<string, Provenance>();
  private clashes?: Clashes;
  /** The statement that stores the latest batch. The next batch is made ready while it runs. */
  private storing?: Promise<unknown>;

  private constructor(
    private readonly connection: Connection,
    private readonly corpusId: string,
    private readonly revision: number,
    private readonly firstPosition: number,
    readonly mode?: WriteMode,
  ) {
    this.keys = new KeyAssigner(connection, { corpusId, firstPosition }, mode);
  }

  /** Starts from the published revision, clearing away whatever an earlier writer left unpublished. */
  static async begin(connection: Connection, corpusId: string, mode?: WriteMode): Promise<DocumentWriter> {
    const [corpus] = await query<{ revision: number; next_position: number }>(
      connection,
      sql`SELECT revision, next_position FROM corpora WHERE id = ${corpusId} AND name IS NOT NULL`,
    );
    if (!corpus) throw corpusDeleted();
    const writer = new DocumentWriter(connection, corpusId, corpus.revision + 1, corpus.next_position, mode);
    await writer.discard();
    return writer;
  }

  /** Adds documents. The writer's mode says what becomes of those whose keys are taken. */
  async put(documents: readonly DocumentInput[]): Promise<void> {
    function* incoming(): Generator<Incoming> {
      for (const input of documents) {
        const { content, hash, size } = hashed(input);
        yield { input, content, hash, size };
      }
    }
    for (const batch of batchesOf(incoming(), ({ size }) => size, BATCH)) {
      const placed = await this.keys.place(batch);
      for (const { input } of batch)
        if (input.provenance) this.files.set(input.provenance.file, input.provenance);
      const unknown = placed.filter(({ isKnown }) => !isKnown);
      this.counts.unchanged += placed.length - unknown.length;
      for (const rows of batchesOf(unknown, ({ old }) => old?.bytes ?? 0, BATCH)) await this.putPlaced(rows);
    }
  }

  /** Changes some fields of a document. A key that none has is passed over. */
  async edit(key: string, changes: Partial<StoredContent>): Promise<void> {
    const [stored] = await this.latest(sql`key = ${key}`);
    if (!stored) return;
    const edited = hashed({ ...stored, metadata: withSortedNames(stored.metadata), ...changes });
    const isChanged = edited.hash !== stored.hash;
    this.counts[isChanged ? 'updated' : 'unchanged']++;
    if (isChanged) await this.store([{ ...stored, ...edited }]);
  }

  /** Deletes the documents that have these keys. */
  async remove(keys: readonly string[]): Promise<void> {
    for (const batch of batchesOf(keys, (key) => key.length, BATCH))
      await this.retire(sql`key = ANY(${batch})`);
  }

  /** Ends the changes with what only the whole of them decides: which rows a replaced file has lost. */
  async finish(): Promise<void> {
    if (this.mode === 'replace') await this.removeUnmet();
    await this.storing;
  }

  /** Why the revision cannot be published, if it cannot. */
  get refusal(): LatentError | undefined {
    return this.clashes && clashingKeys(this.clashes, this.mode);
  }

  /** Follows `finish`. Returns the new revision, unless nothing has changed. */
  async publish(): Promise<Snapshot | undefined> {
    if (this.refusal) throw this.refusal;
    const { added, updated, deleted } = this.counts;
    if (added + updated + deleted === 0) return undefined;
    // The planner needs to know of many new rows, and the embedded database never looks by itself.
    if (added > Math.max(BATCH.items, this.firstPosition / 10)) {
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

  private async putPlaced(rows: readonly Placed[]): Promise<void> {
    const toMerge = rows.flatMap(({ old, row }) => (old && row.input.provenance ? old.position : []));
    const stored = toMerge.length > 0 ? await this.latest(sql`position = ANY(${toMerge})`) : [];
    const byPosition = new Map(stored.map((version) => [version.position, version]));
    const versions = rows.flatMap((row) => {
      const version = this.versionOf(row, byPosition.get(row.position));
      this.counts[!version ? 'unchanged' : row.old ? 'updated' : 'added']++;
      return version ?? [];
    });
    if (versions.length > 0) await this.store(versions);
  }

  /** What to store for a row, if anything. `stored` is the document that a row of a file is to change. */
  private versionOf(placed: Placed, stored?: StoredContent): NewVersion | undefined {
    const { row, key, position, old, isRepeat } = placed;
    const { provenance, origin } = row.input;
    const next = provenance && stored ? merged(stored, row.content, provenance) : row;
    if (next.hash === old?.hash) return undefined;

    const { title = null, text } = next.content;
    const isOtherText = !stored || stored.text !== text || stored.title !== title;
    const isOwn = old?.file === provenance?.file;
    const isAsked = this.mode === 'update' || (this.mode === 'replace' && isOwn);
    if (old && provenance?.isKeyGuessed && isOtherText && !isAsked && !(isRepeat && isOwn)) {
      (this.clashes ??= { count: 0, key, file: provenance.file }).count++;
      if (isRepeat) return undefined;
    }
    if (isRepeat) throw duplicateKey(key, origin);
    // A document belongs to the file that brought its text.
    const file = provenance && (isOtherText || !old?.file) ? provenance.file : (old?.file ?? '');
    return {
      content: next.content,
      hash: next.hash,
      size: next.size,
      key,
      position,
      file,
      rowHash: row.hash,
    };
  }

  private latest(condition: Sql) {
    return query<StoredContent & Omit<NewVersion, 'content' | 'size'>>(
      this.connection,
      sql`SELECT key, position, hash, coalesce(row_hash, hash) AS "rowHash", file, title, text, tags, date, url, metadata
          FROM documents WHERE corpus_id = ${this.corpusId} AND ${condition} AND removed_in IS NULL`,
    );
  }

  private async store(versions: readonly NewVersion[]): Promise<void> {
    const { corpusId, revision } = this;
    const replaced = versions
      .map(({ position }) => position)
      .filter((position) => position < this.firstPosition);
    const rows = versions.map(({ key, position, hash, rowHash, file, content }) => {
      return { position, key, hash, row_hash: rowHash === hash ? undefined : rowHash, file, ...content };
    });
    const statement = sql`WITH retired AS (
            UPDATE documents SET removed_in = ${revision}, removed_at = now()
            WHERE corpus_id = ${unforeseen(corpusId)} AND position = ANY(${replaced}) AND removed_in IS NULL)
          INSERT INTO documents (corpus_id, added_in, position, key, hash, row_hash, file, title, text, tags, date, url, metadata)
          SELECT ${corpusId}, ${revision}, * FROM jsonb_to_recordset(${JSON.stringify(rows)}) AS row (
            position integer, key text, hash text, row_hash text, file text,
            title text, text text, tags text[], date timestamptz, url text, metadata jsonb)`;
    await this.storing;
    this.storing = query(this.connection, statement);
    // A failure is thrown by the next batch, or by `finish`.
    this.storing.catch(() => {});
  }

  /** Deletes what the files of this write brought before, and no longer have. */
  private async removeUnmet(): Promise<void> {
    const published = { corpusId: this.corpusId, revision: this.revision - 1 };
    const where = sql`file = ANY(${[...this.files.keys()]})`;
    const edited: number[] = [];
    for await (const { rows } of documentSteps(this.connection, published, { where, bytes: sql`0` })) {
      const brought = await query<{ position: number; isEdited: boolean }>(
        this.connection,
        sql`SELECT position, row_hash IS NOT NULL AS "isEdited" ${rows}`,
      );
      const unmet = brought.filter(({ position }) => !this.keys.hasMet(position));
      const unedited: number[] = [];
      for (const { position, isEdited } of unmet) (isEdited ? edited : unedited).push(position);
      if (unedited.length > 0) await this.retire(sql`position = ANY(${unedited})`);
    }
    if (edited.length === 0) return;

    const draft = { corpusId: this.corpusId, revision: this.revision };
    const successors = await findSuccessors(this.connection, draft, edited, this.firstPosition);
    for (const position of edited) {
      if (successors.has(position)) await this.passOnEdits(position, successors.get(position)!);
      await this.retire(sql`position = ${position}`);
    }
    if (successors.size < edited.length) this.warnings.push(lostEdits(edited.length - successors.size));
  }

  /** Gives a document that this write added the fields of an older one for which its file has no column. */
  private async passOnEdits(from: number, to: number): Promise<void> {
    const [older] = await this.latest(sql`position = ${from}`);
    const [added] = await this.latest(sql`position = ${to}`);
    const version = { ...added, ...merged(older, hashed(added).content, this.files.get(added.file!)!) };
    await query(
      this.connection,
      sql`DELETE FROM documents WHERE corpus_id = ${this.corpusId} AND position = ${to}`,
    );
    await this.store([version]);
  }

  private async retire(condition: Sql): Promise<void> {
    this.counts.deleted += await inBatches(this.connection, {
      table: sql`documents`,
      set: sql`removed_in = ${this.revision}, removed_at = now()`,
      where: sql`corpus_id = ${this.corpusId} AND removed_in IS NULL AND ${condition}`,
    });
  }
}
