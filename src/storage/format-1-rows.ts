/**
 * Recognises the rows without a key that format 1 imported. They are stored under the hash of how it read them, with
 * every cell a string and fewer columns understood, so they are found by their text instead.
 */
import type { DocumentInput } from '../ingest/document.js';
import { ISO_DATE } from './metadata.js';
import { query, sql, type Connection } from './sql.js';

interface Candidate {
  readonly key: string;
  readonly position: number;
  readonly title: string | null;
  readonly date: Date | null;
  readonly metadata: Record<string, unknown>;
}

/** The condition of the index `documents_of_format_1`. */
const isOfFormat1 = sql`file IS NULL AND key ~ '^[0-9a-f]{24}(-[0-9]+)?$'`;

/** Rows come again in the order in which they were stored, so among equal texts the right one is near the front. */
const CANDIDATES_TRIED = 100;

export class Format1Rows {
  private exist?: boolean;
  /** The documents that no row has claimed yet, for each text that several have. */
  private readonly shared = new Map<string, Candidate[]>();

  constructor(
    private readonly connection: Connection,
    private readonly corpusId: string,
  ) {}

  /** For each row, the key of a document that was made from it. No key is given twice, or if its position `isTaken`. */
  async claim(
    rows: readonly DocumentInput[],
    isTaken: (position: number) => boolean,
  ): Promise<(string | undefined)[]> {
    if (rows.length === 0) return [];
    const stored = sql`FROM documents WHERE corpus_id = ${this.corpusId} AND ${isOfFormat1} AND removed_in IS NULL`;
    this.exist ??=
      (await query(this.connection, sql`SELECT ${stored} ORDER BY octet_length(text) LIMIT 1`)).length > 0;
    if (!this.exist) return [];

    const texts = [...new Set(rows.map(({ text }) => text))].filter((text) => !this.shared.has(text));
    const found = await query<Candidate & { number: number }>(
      this.connection,
      sql`SELECT number::integer, found.* FROM unnest(${texts}::text[]) WITH ORDINALITY AS wanted (body, number), LATERAL (
            SELECT key, position, title, date, metadata ${stored}
            AND octet_length(text) = octet_length(body) AND left(text, 32) = left(body, 32) AND text = body OFFSET 0) AS found
          ORDER BY position`,
    );
    const byText = new Map(texts.map((text) => [text, [] as Candidate[]]));
    for (const candidate of found) byText.get(texts[candidate.number - 1])!.push(candidate);
    for (const [text, candidates] of byText) if (candidates.length > 1) this.shared.set(text, candidates);

    return rows.map((row) => {
      const candidates = byText.get(row.text) ?? this.shared.get(row.text)!;
      const index = candidates
        .slice(0, CANDIDATES_TRIED)
        .findIndex((one) => !isTaken(one.position) && isRowOf(one, row));
      return index < 0 ? undefined : candidates.splice(index, 1)[0].key;
    });
  }
}

/** Many people give the same short answer, so all else that the row says must agree too. */
function isRowOf({ title, date, metadata }: Candidate, row: DocumentInput): boolean {
  if ((title && title !== row.title) || (date && date.getTime() !== row.date?.getTime())) return false;
  const cells = row.metadata ?? {};
  // Columns that were metadata then may be fields now.
  const moved = Object.keys(metadata).filter((name) => !Object.hasOwn(cells, name));
  if (moved.length > [row.key, row.title, row.tags?.length, row.date, row.url].filter(Boolean).length)
    return false;
  if (row.key && !moved.some((name) => String(metadata[name]) === row.key)) return false;
  return Object.entries(cells).every(
    ([name, value]) => Object.hasOwn(metadata, name) && means(metadata[name], value),
  );
}

/** Whether a cell that was stored as it was written has this typed value. */
function means(written: unknown, value: unknown): boolean {
  if (typeof written !== 'string') return typeof written === 'object' || written === value;
  if (typeof value === 'number') return Number(written) === value;
  if (typeof value === 'boolean') return written.toLowerCase() === String(value);
  if (written === value) return true;
  // However a date was written, it has the year and the day of its ISO form.
  if (typeof value !== 'string' || !ISO_DATE.test(value)) return false;
  if (ISO_DATE.test(written)) return written.slice(0, 10) === value.slice(0, 10);
  const [year, , day] = numbersIn(value);
  return [year, day].every((number) => numbersIn(written).includes(number));
}

const numbersIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number);
