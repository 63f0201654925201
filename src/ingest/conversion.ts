import { z } from 'zod';
import { messageOf, quote } from '../errors.js';
import { parseOptions } from '../options.js';
import {
  chosenColumn,
  FIELDS,
  findColumns,
  hasText,
  missingColumn,
  type Field,
  type Layout,
} from './columns.js';
import { orderShownBy, parseDate } from './dates.js';
import { documentInput, type DocumentInput, type Provenance } from './document.js';
import type { DateOrder, ImportOptions } from './options.js';
import { FileFault, isRecord, originOf, type Place, type Row } from './rows.js';
import { parseTags } from './tags.js';

/** How much may wait in memory for a date that settles the order of day and month: characters, and a row's cost. */
const MOST_HELD = 64 * 2 ** 20;
const ROW_COST = 400;
const MOST_LAYOUTS = 1000;

const checkedDocument = documentInput.extend({ date: z.date().optional() });

/** For each field the columns that filled it, and the columns that became metadata. */
export type FoundColumns = Record<Field | 'metadata', Set<string>>;

const isAbsent = (value: unknown) => value === undefined || value === null || value === '';

const sizeOf = (value: unknown) =>
  typeof value === 'string' ? value.length : isAbsent(value) ? 0 : ROW_COST / 4;

function scalar({ columns, values }: Row, position: number | undefined): string {
  const value = position === undefined ? '' : (values[position] ?? '');
  if (typeof value !== 'object') return String(value).trim();
  // Paragraphs come as a list, WordPress's API wraps text as `rendered`, and MongoDB wraps ids and dates.
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join('\n').trim();
  const wrapped = isRecord(value) && (value.rendered ?? value.$oid ?? value.$date);
  if (typeof wrapped === 'string') return wrapped.trim();
  const found = Array.isArray(value) ? 'a list' : 'an object';
  throw new FileFault(
    `${quote(columns[position!])} is ${found}. Give it as a string, with one object for each document.`,
  );
}

/** A column called "metadata" that holds an object, as in an export, is the metadata itself. */
function membersOf(value: unknown): [string, unknown][] | undefined {
  try {
    const parsed: unknown = typeof value === 'string' ? JSON.parse(value) : value;
    return isRecord(parsed) ? Object.entries(parsed) : undefined;
  } catch {
    return undefined;
  }
}

function metadataOf({ columns, values }: Row, positions: number[]): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (const position of positions) {
    const value = typeof values[position] === 'string' ? values[position].trim() : values[position];
    const members = columns[position] === 'metadata' && membersOf(value);
    if (members) for (const member of members) entries.push(member);
    else if (!isAbsent(value)) entries.push([columns[position], value]);
  }
  return Object.fromEntries(entries);
}

function withinLimits(fields: DocumentInput): DocumentInput {
  try {
    return parseOptions(checkedDocument, fields, 'document');
  } catch (error) {
    throw new FileFault(messageOf(error), undefined, 'LIMIT_EXCEEDED');
  }
}

/** Turns the rows of one file into documents, in order. */
export class Converter {
  readonly found = Object.fromEntries(
    [...FIELDS, 'metadata'].map((field) => [field, new Set()]),
  ) as FoundColumns;
  /** Rows with neither text nor title. */
  readonly empty: { count: number; first?: Place } = { count: 0 };

  private readonly layouts = new Map<string, Layout>();
  private readonly provenances = new WeakMap<Layout, Provenance>();
  private last?: { columns: string[]; layout: Layout };
  private dateOrder?: DateOrder;
  private held: Row[] = [];
  private heldSize = 0;

  constructor(
    private readonly file: string,
    private readonly options: ImportOptions,
    private readonly identity?: { file: string; hasOwnKeys: boolean },
  ) {
    this.dateOrder = options.dateOrder;
  }

  /**
   * The documents that are ready. From a date such as 01/02/2024 onward, rows wait until another, such as
   * 25/02/2024, proves how the file writes its dates.
   */
  add(rows: Row[]): Iterable<DocumentInput> {
    for (const row of rows) {
      this.held.push(row);
      if (this.dateOrder) continue;
      const shown = this.at(row, () => orderShownBy(scalar(row, this.layoutOf(row).date[0])));
      if (shown && shown !== 'open') [this.dateOrder, this.heldSize] = [shown, 0];
      else if (shown || this.heldSize > 0)
        this.heldSize += row.values.reduce<number>((sum, value) => sum + sizeOf(value), ROW_COST);
    }
    return this.heldSize > 0 && this.heldSize < MOST_HELD ? [] : this.release();
  }

  /** The last documents. A column that the user named must have occurred by now. */
  *finish(): Iterable<DocumentInput> {
    yield* this.release();
    const missing = FIELDS.find((field) => chosenColumn(field, this.options) && !this.found[field].size);
    if (missing && this.last) throw new FileFault(missingColumn(missing, this.last.columns, this.options));
  }

  /** Lazily, since many rows may have been waiting. */
  private *release(): Iterable<DocumentInput> {
    for (const row of this.held.splice(0)) {
      const document = this.at(row, () => this.convert(row));
      if (document) yield document;
      else if (this.empty.count++ === 0) this.empty.first = row.place;
    }
  }

  private at<Result>(row: Row, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof FileFault) error.place ??= row.place;
      throw error;
    }
  }

  private convert(row: Row): DocumentInput | undefined {
    const layout = this.layoutOf(row);
    const title = scalar(row, layout.title[0]);
    const text = layout.text
      .map((position) => scalar(row, position))
      .filter(Boolean)
      .join('\n\n');
    if (!text && !title) return undefined;
    const document = withinLimits({
      key: scalar(row, layout.key[0]) || undefined,
      title: title || undefined,
      text,
      tags: layout.tags.length > 0 ? parseTags(row.values[layout.tags[0]], this.options.tagSeparator) : [],
      date: layout.date.length > 0 ? parseDate(scalar(row, layout.date[0]), this.dateOrder) : undefined,
      url: scalar(row, layout.url[0]) || undefined,
      metadata: metadataOf(row, layout.metadata),
    });
    document.origin = originOf(this.file, row.place);
    document.provenance = this.provenances.get(layout);
    return document;
  }

  /** JSON records may each have columns of their own, but nearly always have those of the one before. */
  private layoutOf({ columns }: Row): Layout {
    const { last, options } = this;
    const isSame = (other: string[]) =>
      other === columns ||
      (other.length === columns.length && other.every((name, at) => name === columns[at]));
    if (last && isSame(last.columns)) return last.layout;

    const signature = columns.join('\0');
    let layout = this.layouts.get(signature);
    if (!layout) {
      layout = findColumns(columns, options);
      // Once the column of the text is known, a record without it is one that has only a title.
      const isTitleOnly = layout.title.length > 0 && this.found.text.size > 0;
      if (!hasText(layout, options) && !isTitleOnly)
        throw new FileFault(missingColumn('text', columns, options), undefined, 'BAD_FILE', columns);
      if (this.layouts.size === MOST_LAYOUTS) this.layouts.clear();
      this.layouts.set(signature, layout);
      if (this.identity) {
        this.provenances.set(layout, {
          file: this.identity.file,
          isKeyGuessed: layout.key.length > 0 && !options.keyColumn && !this.identity.hasOwnKeys,
          fields: new Set(
            (['title', 'tags', 'date', 'url'] as const).filter((field) => layout![field].length > 0),
          ),
          metadataNames: layout.metadata.map((position) => columns[position]),
        });
      }
      for (const [field, names] of Object.entries(this.found)) {
        for (const position of layout[field as Field])
          if (names.size < MOST_LAYOUTS) names.add(columns[position]);
      }
    }
    this.last = { columns, layout };
    return layout;
  }
}
