import { quote } from '../../errors.js';
import { matchName, splitNames } from '../columns/cells.js';
import { amountOfText, planOf, type Plan } from '../columns/plan.js';
import { FirstRows, sampleOf } from '../columns/sample.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault, type ParsedFile, type Row } from '../rows.js';
import { Warnings } from '../warnings.js';
import { isBlank } from './header.js';
import { readSheets, type RawSheet } from './sheets.js';
import { readGrid } from './table.js';

/** A sheet of one column is more often a note about the data than the data. */
const LONE_COLUMN_WEIGHT = 0.25;

/**
 * A merged cell, such as a region beside its five shops, belongs to each of its rows. One that holds a document's own
 * text, title or key stays with the first, so that no document is doubled.
 */
function fillMerges({ data, merges }: RawSheet, rowAt: (index: number) => Row | undefined, plan: Plan): void {
  const own = [...plan.columns.text, ...plan.columns.title, ...plan.columns.key];
  for (const { column, top, bottom } of merges) {
    const first = rowAt(top);
    if (!first || column >= first.columns.length || own.includes(first.columns[column])) continue;
    for (let index = top + 1; index <= bottom && index < data.length; index++) {
      const row = rowAt(index);
      if (row) row.values[column] = first.values[column];
    }
  }
}

/** A sheet's rows, and how much text they hold. */
function readSheet(sheet: RawSheet, options: ImportOptions) {
  const { name, isHidden, data } = sheet;
  const warnings = new Warnings();
  const placeOf = (index: number) => `sheet ${quote(name)}, row ${index + 1}`;
  const { columns, rows } = readGrid(data, placeOf, options, warnings);
  for (const row of rows) row.sheet = name;
  const first = new FirstRows();
  for (const row of rows) if (first.add(row)) break;
  const sample = sampleOf(first.rows);
  const plan = planOf(sample, options);
  if (sheet.merges.length > 0) {
    const byPlace = new Map(rows.map((row) => [row.place, row]));
    fillMerges(sheet, (index) => byPlace.get(placeOf(index)), plan);
  }
  const isNamed = plan.prose?.isNamed ?? true;
  const weight =
    [...sample.columns.values()].filter((values) => values.length > 0).length > 1 ? 1 : LONE_COLUMN_WEIGHT;
  const amount = weight * amountOfText(plan, sample, rows.length, options);
  return { name, isHidden, columns, rows, warnings, isNamed, amount, hasText: amount > 0 };
}

type Sheet = ReturnType<typeof readSheet>;

/**
 * The sheet with most text, and those that go with it: any with a column named as text, and any of the same shape.
 * That leaves out summaries, notes and code books, though they hold sentences too.
 */
function sheetsWithText(sheets: Sheet[]): Sheet[] {
  const candidates = sheets.filter(({ hasText }) => hasText);
  const [main] = candidates.toSorted((a, b) => b.amount - a.amount);
  return candidates.filter(({ isNamed, columns }) => isNamed || columns.length === main.columns.length);
}

/** The rows of the sheets that the user named, or of the visible sheets that hold text. */
export async function parseWorkbook(bytes: Uint8Array, options: ImportOptions): Promise<ParsedFile> {
  const all = await readSheets(bytes);
  const names = all.map(({ name }) => name);
  const named = options.sheet ? splitNames(options.sheet, names) : undefined;
  const unknown = named?.find((name) => !matchName(name, names));
  if (unknown !== undefined) {
    const remedy = `Set ${setting('sheet', 'NAME')} to one of ${names.map(quote).join(', ')}.`;
    throw new FileFault(`no sheet is called ${quote(unknown)}. ${remedy}`);
  }

  const sheets = all.filter(({ data }) => !data.every(isBlank)).map((sheet) => readSheet(sheet, options));
  const open = sheets.filter(({ name, isHidden }) => named?.includes(name) ?? !isHidden);
  const found = named ? open : sheetsWithText(open);
  // Where no sheet has text, the longest is passed on, and the error lists its columns.
  const used = found.length > 0 ? found : open.toSorted((a, b) => b.rows.length - a.rows.length).slice(0, 1);
  const leftOut = (named ? [] : sheets.filter((sheet) => !used.includes(sheet))).map(
    ({ name, isHidden, hasText }) => {
      const reason = isHidden ? 'is hidden' : hasText ? 'is unlike the others' : 'has no column of text';
      return `left out the sheet ${quote(name)}, which ${reason}. To read it, set ${setting('sheet', name)}.`;
    },
  );
  return {
    rows: used.flatMap(({ rows }) => rows),
    warnings: [...leftOut, ...used.flatMap(({ warnings }) => warnings.list())],
    sheets: sheets.map((sheet) => ({
      name: sheet.name,
      hidden: sheet.isHidden,
      used: used.includes(sheet),
      columns: sheet.columns,
    })),
  };
}
