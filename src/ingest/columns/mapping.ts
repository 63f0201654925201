import { messageOf, quote } from '../../errors.js';
import { parseOptions } from '../../options.js';
import { parseDate, unitOf, type DateStyle } from '../dates.js';
import { parsedDocument, type DocumentInput, type Provenance } from '../document.js';
import { misshapen } from '../formats/table.js';
import type { DateOrder, Format, ImportOptions } from '../options.js';
import { FileFault, isRecord, type Row } from '../rows.js';
import { areSpaced, parseTags } from '../tags.js';
import type { Warnings } from '../warnings.js';
import { textOf, valueAt, type Cell } from './cells.js';
import { layoutOf, metadataOf, type Layout } from './layout.js';
import { byField, FIELDS, listsAsides, suggests, type Field } from './names.js';
import { chosenPlan, hasText, missingColumn, planOf, rivalsWarning, type Plan } from './plan.js';
import { isLone, sampleOf, type Sample } from './sample.js';
import { asWritten, isMissing, isPlaceholder, typingOf, type Typing } from './values.js';
import { wholeTextOf } from './whole-text.js';

const MOST_LAYOUTS = 1000;
/** The formats whose columns are the user's. The others' rows are made by their parsers, with the usual names. */
const RECORDS: Format[] = ['csv', 'tsv', 'xlsx', 'json', 'jsonl', 'parquet', 'references', 'chat'];

/** The formats in which a number may be written as text. Survey tools write every cell of a workbook so. */
const WITH_FIGURES_AS_TEXT: Format[] = ['csv', 'tsv', 'xlsx', 'references'];

/** The file that rows come from. */
export interface RowSource {
  /** What messages call it. */
  name: string;
  /** What `Provenance` calls it. */
  file: string;
  format: Format;
  /** Whether it was found in a folder or an archive. */
  inFolder?: boolean;
  delimiter?: string;
  warnings: Warnings;
}

type FileLayout = Layout & { provenance: Provenance };

function withinLimits(fields: DocumentInput): DocumentInput {
  try {
    return parseOptions(parsedDocument, fields, 'document');
  } catch (error) {
    throw new FileFault(messageOf(error), undefined, 'LIMIT_EXCEEDED');
  }
}

/** A parser has a column for all that it looks for, but a page without tags says nothing about a document's tags. */
function asFound(provenance: Provenance, document: DocumentInput): Provenance {
  const fields = [...provenance.fields].filter((field) =>
    field === 'tags' ? document.tags?.length : document[field],
  );
  const { file, isKeyGuessed } = provenance;
  return { file, isKeyGuessed, fields: new Set(fields), metadataNames: Object.keys(document.metadata ?? {}) };
}

/** How the rows of one table become documents, decided from its first rows. */
export class Mapping {
  /** For each field the columns that filled it, and the columns that became metadata. */
  readonly used = byField(() => new Set<string>());
  readonly usedAsMetadata = new Set<string>();
  readonly names: string[];
  documentCount = 0;

  private readonly sample: Sample;
  /** The sample without its lone cells, which say little of their column's type. */
  private readonly typed: Sample;
  private readonly plan: Plan;
  private readonly hasRecords: boolean;
  private readonly isUntyped: boolean;
  private readonly dateUnit: DateStyle['unit'];
  /** pandas writes whole numbers as 101.0 once one of them is missing. */
  private readonly hasFloatKeys: boolean;
  private readonly tagSeparator?: string;
  private readonly typings = new Map<string, Typing>();
  private readonly layouts = new Map<string, FileLayout>();
  private last?: { columns: string[]; layout: FileLayout };

  constructor(
    firstRows: Row[],
    readonly sheet: string | undefined,
    private readonly source: RowSource,
    private readonly options: ImportOptions,
  ) {
    const sample = sampleOf(firstRows);
    const hasRecords = RECORDS.includes(source.format);
    this.hasRecords = hasRecords;
    this.sample = sample;
    this.typed =
      hasRecords && firstRows.some(isLone) ? sampleOf(firstRows.filter((row) => !isLone(row))) : sample;
    this.names = [...sample.columns.keys()];
    this.plan = hasRecords ? planOf(sample, options) : chosenPlan(this.names, options);
    if ((hasRecords || options.textColumn) && !hasText(this.plan, sample, options))
      throw missingColumn('text', options.textColumn, this.names);
    if (
      hasRecords &&
      source.inFolder &&
      !options.textColumn &&
      !this.plan.prose?.isNamed &&
      listsAsides(source.name)
    )
      throw missingColumn('text', undefined, this.names);
    if (this.plan.rivals.length > 0) source.warnings.add(rivalsWarning(this.plan, this.names));

    const textsOf = (field: Field) =>
      (sample.columns.get(this.plan.columns[field][0]) ?? []).map((value) => textOf(value) ?? '');
    this.isUntyped = source.format === 'csv' || source.format === 'tsv';
    this.dateUnit = unitOf(textsOf('date'));
    this.tagSeparator = options.tagSeparator ?? (areSpaced(textsOf('tags')) ? ' ' : undefined);
    this.hasFloatKeys = textsOf('key').every((key) => /^\d+\.0$/.test(key) || isMissing(key));
  }

  dateTextOf(row: Row): string {
    const [cell] = this.layoutFor(row).cells.date;
    return (cell && textOf(valueAt(row, cell))) ?? '';
  }

  /** The row's document, unless it has neither text nor title. */
  convert(row: Row, order: DateOrder | undefined): DocumentInput | undefined {
    const layout = this.layoutFor(row);
    const { cells } = layout;
    const title = this.scalar(row, cells.title[0]);
    const text = this.textIn(row, cells.text);
    if (!text && !title) return undefined;
    const key = this.scalar(row, cells.key[0]);
    const tags = cells.tags.map((cell) => parseTags(this.valueOf(row, cell), this.tagSeparator));
    const document = withinLimits({
      key: (this.hasFloatKeys ? key.replace(/^(\d+)\.0$/, '$1') : key) || undefined,
      title: title || undefined,
      text,
      tags: tags.length === 1 ? tags[0] : parseTags(tags.flat()),
      date: cells.date.length > 0 ? this.dateIn(row, cells.date[0], order) : undefined,
      url: this.scalar(row, cells.url[0]) || undefined,
      metadata: metadataOf(row, layout),
    });
    document.provenance = this.hasRecords ? layout.provenance : asFound(layout.provenance, document);
    this.documentCount++;
    return document;
  }

  private valueOf(row: Row, cell: Cell): unknown {
    const value = valueAt(row, cell);
    return this.isUntyped && isMissing(value) ? undefined : value;
  }

  private scalar(row: Row, cell: Cell | undefined): string {
    const value = cell && this.valueOf(row, cell);
    const text = textOf(value);
    if (text !== undefined) return text.trim();
    const remedy = isRecord(value)
      ? `an object. Name a field inside it, such as ${quote(`${cell!.name}.${Object.keys(value)[0] ?? 'text'}`)}`
      : 'a list. Give it as a string, with one object for each document';
    throw new FileFault(`${quote(cell!.name)} is ${remedy}.`);
  }

  private textIn(row: Row, cells: Cell[]): string {
    const parts: string[] = [];
    for (const cell of cells) {
      if (cell.position >= row.values.length) throw misshapen(row);
      const part = this.scalar(row, cell);
      if (part && !(this.hasRecords && isPlaceholder(part))) parts.push(part);
      else if (part)
        this.source.warnings.count(
          'took # placeholder(s) for no text',
          row.place,
          `It reads ${quote(part)}.`,
        );
    }
    const text = parts.join('\n\n');
    const whole = this.plan.prose && wholeTextOf(text, row);
    if (whole) this.used.text.add(whole.name);
    return whole?.text ?? text;
  }

  private dateIn(row: Row, cell: Cell, order: DateOrder | undefined): Date | undefined {
    try {
      return parseDate(this.scalar(row, cell), {
        order,
        unit: this.dateUnit,
        utcOffset: this.options.utcOffset,
      });
    } catch (error) {
      if (!(this.plan.isDateGuessed && error instanceof FileFault)) throw error;
      this.source.warnings.count('left # document(s) without a date', row.place, `There, ${error.message}`);
      return undefined;
    }
  }

  /** JSON records may each have columns of their own, but nearly always have those of the one before. */
  private layoutFor({ columns }: Row): FileLayout {
    const { last } = this;
    const isSame = (other: string[]) =>
      other === columns ||
      (other.length === columns.length && other.every((name, at) => name === columns[at]));
    if (last && isSame(last.columns)) return last.layout;

    const signature = columns.join('\0');
    const layout = this.layouts.get(signature) ?? this.newLayout(columns);
    if (this.layouts.size === MOST_LAYOUTS) this.layouts.clear();
    this.layouts.set(signature, layout);
    this.last = { columns, layout };
    return layout;
  }

  private newLayout(columns: string[]): FileLayout {
    const { plan, options } = this;
    const { cells, metadata } = layoutOf(columns, plan, options, this.sample, (name) => this.typingOf(name));
    for (const field of FIELDS) for (const { name } of cells[field]) this.used[field].add(name);
    for (const { name } of metadata)
      if (this.usedAsMetadata.size < MOST_LAYOUTS) this.usedAsMetadata.add(name);
    const provenance = {
      file: this.source.file,
      isKeyGuessed: cells.key.length > 0 && !options.keyColumn && this.hasRecords,
      fields: new Set((['title', 'tags', 'date', 'url'] as const).filter((field) => cells[field].length > 0)),
      metadataNames: metadata.map(({ name }) => name),
    };
    return { cells, metadata, provenance };
  }

  private typingOf(name: string): Typing {
    const values = this.typed.columns.get(name);
    if (!values || !this.hasRecords) return asWritten;
    const { format, delimiter } = this.source;
    const typing =
      this.typings.get(name) ??
      typingOf(values, {
        isUntyped: WITH_FIGURES_AS_TEXT.includes(format),
        isCode: suggests.version(name),
        decimalMark: format === 'xlsx' ? 'unknown' : delimiter === ';' ? 'either' : 'point',
        order: this.options.dateOrder,
        utcOffset: this.options.utcOffset,
      });
    this.typings.set(name, typing);
    return typing;
  }
}
