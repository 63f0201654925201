import { matchName } from './columns/cells.js';
import { Mapping, type RowSource } from './columns/mapping.js';
import { chosenColumn, FIELDS } from './columns/names.js';
import { chosenPlan, missingColumn } from './columns/plan.js';
import { FirstRows } from './columns/sample.js';
import { orderShownBy } from './dates.js';
import type { DocumentInput } from './document.js';
import type { DateOrder, ImportOptions } from './options.js';
import { FileFault, originOf, sizeOf, type Row } from './rows.js';

/** How much may wait in memory for a date that settles the order of day and month: characters, and a row's cost. */
const MOST_HELD = 64 * 2 ** 20;
const ROW_COST = 400;

/** Turns the rows of one file into documents, in order. */
export class Converter {
  /** One for each sheet that has been reached, or one for the whole file. */
  readonly mappings: Mapping[] = [];

  /** The first rows of a table, which wait until there are enough to judge its columns by. */
  private first = new FirstRows();
  private dateOrder?: DateOrder;
  private held: { row: Row; mapping: Mapping }[] = [];
  private heldSize = 0;

  constructor(
    private readonly source: RowSource,
    private readonly options: ImportOptions,
  ) {
    this.dateOrder = options.dateOrder;
  }

  /** The documents that are ready. */
  add(rows: Row[]): Iterable<DocumentInput> {
    for (const row of rows) {
      if (this.first.rows.length > 0 && this.first.rows[0].sheet !== row.sheet) this.judgeFirstRows();
      const mapping = this.mappings.at(-1);
      if (mapping && mapping.sheet === row.sheet) this.hold(row, mapping);
      else if (this.first.add(row)) this.judgeFirstRows();
    }
    return this.heldSize > 0 && this.heldSize < MOST_HELD ? [] : this.release();
  }

  /** The last documents. Like `add`, it throws at once if the table has no text. */
  finish(): Iterable<DocumentInput> {
    if (this.first.rows.length > 0) this.judgeFirstRows();
    return this.releaseLast();
  }

  /** A column that the user named must have occurred by the end. */
  private *releaseLast(): Iterable<DocumentInput> {
    yield* this.release();
    if (this.mappings.length === 0 || !FIELDS.some((field) => chosenColumn(field, this.options))) return;
    const names = [...new Set(this.mappings.flatMap(({ names }) => names))];
    const { columns } = chosenPlan(names, this.options);
    for (const field of FIELDS) {
      const used = this.mappings.flatMap((mapping) => [...mapping.used[field]]);
      const missing = columns[field].find((name) => !matchName(name, name.includes('.') ? names : used));
      if (missing) throw missingColumn(field, missing, names);
    }
  }

  private judgeFirstRows(): void {
    const { rows } = this.first;
    this.first = new FirstRows();
    const mapping = new Mapping(rows, rows[0].sheet, this.source, this.options);
    this.mappings.push(mapping);
    for (const row of rows) this.hold(row, mapping);
  }

  /** From a date such as 01/02/2024 onward, rows wait until another, such as 25/02/2024, proves the order. */
  private hold(row: Row, mapping: Mapping): void {
    this.held.push({ row, mapping });
    if (this.dateOrder) return;
    const shown = orderShownBy(mapping.dateTextOf(row));
    if (shown && shown !== 'open') {
      this.dateOrder = shown;
      this.heldSize = 0;
    } else if (shown || this.heldSize > 0) this.heldSize += ROW_COST + sizeOf(row.values);
  }

  /** Lazily, since many rows may have been waiting. */
  private *release(): Iterable<DocumentInput> {
    for (const { row, mapping } of this.held.splice(0)) {
      let document: DocumentInput | undefined;
      try {
        document = mapping.convert(row, this.dateOrder);
      } catch (error) {
        if (error instanceof FileFault) error.place ??= row.place;
        throw error;
      }
      if (document) {
        document.origin = originOf(this.source.name, row.place);
        yield document;
      } else if (row.place)
        this.source.warnings.count('left out # row(s) with no text and no title', row.place);
    }
  }
}
