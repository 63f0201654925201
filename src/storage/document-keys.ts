/** Decides under which key each document of a write goes, and so which stored document it stands for, if any. */
import { crc32 } from 'node:zlib';
import type { DocumentInput, Provenance } from '../ingest/document.js';
import type { Hashed } from './document-content.js';
import { Format1Rows } from './format-1-rows.js';
import { documentBytes } from './snapshot.js';
import { query, sql, type Connection } from './sql.js';

export type WriteMode = 'add' | 'update' | 'replace';

/** The latest version under a key, published or not. */
export interface Version {
  readonly key: string;
  readonly position: number;
  readonly hash: string;
  /** The hash of the row that it was last imported from. Edits since then have not changed it. */
  readonly rowHash: string;
  readonly file: string | null;
  readonly bytes: number;
}

export interface Incoming extends Hashed {
  readonly input: DocumentInput;
}

export interface Placed {
  readonly row: Incoming;
  readonly key: string;
  readonly position: number;
  readonly old?: Version;
  /** Whether `old` came from this very row. */
  readonly isKnown: boolean;
  /** Whether an earlier document of this write stood for `old` too. */
  readonly isRepeat: boolean;
}

/** So much of a file's name goes into a key. An index entry has room for this and the longest key, in any script. */
const FILE_CHARACTERS = 100;

const prefixOf = ({ file }: Provenance) => `${file.slice(-FILE_CHARACTERS).toWellFormed()}:`;

/**
 * Hides a corpus's id from the planner. Its statistics say that a new corpus is empty, so it would take any index
 * and read the whole corpus for each key.
 */
export const unforeseen = (corpusId: string) => sql`(SELECT ${corpusId}::uuid)`;

export class KeyAssigner {
  private nextPosition: number;
  /** How often a content without a key has come up in this write, for those that have come up more than once. */
  private readonly repeats = new Map<string, number>();
  /** One bit for each earlier document, set once this write has met it. */
  private readonly met: Uint8Array;
  /** A corpus that began empty has only the keys of this write, so most need not be looked up. */
  private readonly written?: KeyFilter;
  private readonly format1: Format1Rows;
  /** What is known of the keys of the current batch. */
  private versions = new Map<string, Version>();

  constructor(
    private readonly connection: Connection,
    private readonly draft: { corpusId: string; firstPosition: number },
    private readonly mode?: WriteMode,
  ) {
    this.nextPosition = draft.firstPosition;
    this.format1 = new Format1Rows(connection, draft.corpusId);
    this.met = new Uint8Array(Math.ceil(draft.firstPosition / 8));
    if (draft.firstPosition === 0) this.written = new KeyFilter();
  }

  /** Whether some document of this write has stood for the one at a position. */
  hasMet(position: number): boolean {
    return position >= this.draft.firstPosition || (this.met[position >> 3] & (1 << (position & 7))) > 0;
  }

  /** The batch before must have been sent to the connection. */
  async place(batch: readonly Incoming[]): Promise<Placed[]> {
    this.versions = new Map();
    await this.lookUp(batch.map(({ input, hash }) => input.key ?? hash));
    const inBatch = new Set<string>();
    const byContent = batch.map((row) =>
      row.input.key === undefined ? this.contentKey(row, inBatch) : undefined,
    );
    const prefixes = await this.prefixesInUse(batch);
    await this.lookUp(batch.flatMap((row, i) => this.otherKeysOf(row, byContent[i], prefixes)));
    const former = await this.formerKeys(batch.filter((row, i) => this.isNew(row, byContent[i])));
    await this.lookUp([...former.values()]);
    return batch.map((row, i) =>
      this.take(row, former.get(row) ?? byContent[i] ?? this.chosenKey(row), former.has(row)),
    );
  }

  /** Where a row may be stored, if not under its own key or hash. */
  private otherKeysOf(row: Incoming, contentKey: string | undefined, prefixes: Set<string>): string[] {
    if (contentKey) return contentKey === row.hash ? [] : [contentKey];
    const own = this.versions.get(row.input.key!);
    const { provenance } = row.input;
    const mayHaveSpare = own ? !cameFrom(own, row) : !provenance || prefixes.has(prefixOf(provenance));
    return mayHaveSpare ? this.spareKeys(row) : [];
  }

  /**
   * A row whose own key is free has a spare one only if the holder of its own was deleted since. That is rare, so it is
   * asked once for each file whether any key begins as its spare ones do.
   */
  private async prefixesInUse(batch: readonly Incoming[]): Promise<Set<string>> {
    const free = batch.filter(({ input: { key } }) => key !== undefined && !this.versions.has(key));
    const files = new Set(free.flatMap(({ input }) => input.provenance ?? []));
    if (this.written || files.size === 0) return new Set();
    const used = await query<{ prefix: string }>(
      this.connection,
      sql`SELECT prefix FROM unnest(${[...files].map(prefixOf)}::text[]) AS prefix, LATERAL (
            SELECT key FROM documents WHERE corpus_id = ${unforeseen(this.draft.corpusId)} AND key >= prefix
            ORDER BY key LIMIT 1) AS next
          WHERE starts_with(key, prefix)`,
    );
    return new Set(used.map(({ prefix }) => prefix));
  }

  /** Whether a row of a file has no document, as far as its keys tell. Format 1 guessed fewer key columns. */
  private isNew({ input: { key, provenance } }: Incoming, contentKey?: string): boolean {
    if (!provenance || this.written) return false;
    return (key === undefined || provenance.isKeyGuessed) && !this.versions.has(contentKey ?? key!);
  }

  private async formerKeys(rows: readonly Incoming[]): Promise<Map<Incoming, string>> {
    const keys = await this.format1.claim(
      rows.map(({ input }) => input),
      (position) => this.hasMet(position),
    );
    return new Map(keys.flatMap((key, i) => (key ? [[rows[i], key]] : [])));
  }

  /**
   * A document without a key is known by its hash, and by how many equal ones came before it in this write. The
   * database remembers the first of each, so that memory need not.
   */
  private contentKey({ hash }: Incoming, inBatch: Set<string>): string {
    const first = this.versions.get(hash);
    const before =
      this.repeats.get(hash) ?? (inBatch.has(hash) || (first && this.hasMet(first.position)) ? 1 : 0);
    inBatch.add(hash);
    if (before === 0) return hash;
    this.repeats.set(hash, before + 1);
    return `${hash}-${before + 1}`;
  }

  /** The keys under which a row is added as new when its own is taken: "feb.csv:1", and then that with its hash. */
  private spareKeys({ input: { key, provenance }, hash }: Incoming): string[] {
    const { mode } = this;
    if (!provenance) return mode === 'add' ? [`${key}:${hash}`] : [];
    if (!provenance.isKeyGuessed && mode !== 'add' && mode !== 'replace') return [];
    const inFile = prefixOf(provenance) + key;
    return [inFile, `${inFile}:${hash}`];
  }

  private chosenKey(row: Incoming): string {
    const { key = '', provenance } = row.input;
    const keys = [key, ...this.spareKeys(row)];
    const known = keys.find((key) => this.versions.has(key) && cameFrom(this.versions.get(key)!, row));
    if (known) return known;
    if (this.mode === 'add') return keys.find((key) => !this.versions.has(key)) ?? keys.at(-1)!;
    const [, inFile] = keys;
    if (this.versions.has(inFile)) return inFile;
    // Replacing one file must leave alone what another has brought under the same ids.
    const owner = this.versions.get(key)?.file;
    return this.mode === 'replace' && provenance?.isKeyGuessed && owner && owner !== provenance.file
      ? inFile
      : key;
  }

  private take(row: Incoming, key: string, isFormer: boolean): Placed {
    const old = this.versions.get(key);
    const position = old?.position ?? this.nextPosition++;
    const isKnown = old !== undefined && (isFormer || row.input.key === undefined || cameFrom(old, row));
    const isRepeat = old !== undefined && this.hasMet(position);
    if (position < this.draft.firstPosition) this.met[position >> 3] |= 1 << (position & 7);
    if (!isKnown) {
      const { hash, size: bytes, input } = row;
      const file = input.provenance?.file ?? null;
      this.versions.set(key, { key, position, hash, rowHash: hash, file, bytes });
      this.written?.add(key);
    }
    return { row, key, position, old, isKnown, isRepeat };
  }

  /** Asking for a range in order leaves the planner no choice but the index of keys. */
  private async lookUp(wanted: string[]): Promise<void> {
    const keys = wanted.filter((key) => this.written?.mayHave(key) ?? true);
    if (keys.length === 0) return;
    const stored = await query<Version>(
      this.connection,
      sql`SELECT found.* FROM unnest(${keys}::text[]) AS wanted, LATERAL (
            SELECT key, position, hash, coalesce(row_hash, hash) AS "rowHash", file, ${documentBytes} AS bytes
            FROM documents
            WHERE corpus_id = ${unforeseen(this.draft.corpusId)} AND key BETWEEN wanted AND wanted AND removed_in IS NULL
            ORDER BY key LIMIT 1) AS found`,
    );
    for (const version of stored) this.versions.set(version.key, version);
  }
}

/** A row of a file is known by what it said when it was last imported, so that edits since then survive it. */
function cameFrom(version: Version, row: Incoming): boolean {
  return version.hash === row.hash || (row.input.provenance !== undefined && version.rowHash === row.hash);
}

/** Of a million keys, under 1% are mistaken for another. Pages that are never touched cost nothing. */
const BITS = 2 ** 27;

/** A Bloom filter with one hash: it knows for certain that a key has not been added, in constant memory. */
export class KeyFilter {
  private readonly bits = new Uint8Array(BITS / 8);

  add(key: string): void {
    const bit = crc32(key) % BITS;
    this.bits[bit >> 3] |= 1 << (bit & 7);
  }

  mayHave(key: string): boolean {
    const bit = crc32(key) % BITS;
    return (this.bits[bit >> 3] & (1 << (bit & 7))) > 0;
  }
}
