import { strFromU8, unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import readWorkbook from 'read-excel-file/universal';
import { quote } from '../../errors.js';
import { matchName, splitNames } from '../columns/cells.js';
import { amountOfText, planOf } from '../columns/plan.js';
import { FirstRows, sampleOf } from '../columns/sample.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault, type ParsedFile } from '../rows.js';
import { Warnings } from '../warnings.js';
import { isBlank } from './header.js';
import { checkUnpackedSize } from './office.js';
import { readGrid } from './table.js';

/** Old workbooks from a Mac count their days from 1904, and the others from 1900. */
const EPOCH_1904_MS = Date.UTC(1904, 0, 1) - Date.UTC(1899, 11, 30);

/** A sheet of one column is more often a note about the data than the data. */
const LONE_COLUMN_WEIGHT = 0.25;

/** What the reader does not tell: which sheets are hidden, and the 1904 epoch where it is written as "true". */
function settingsOf(bytes: Uint8Array) {
  const [xml] = Object.values(unzipSync(bytes, { filter: ({ name }) => name === 'xl/workbook.xml' }));
  const { children } = parseDocument(strFromU8(xml), { xmlMode: true });
  const attributesOf = (tag: string) =>
    DomUtils.findAll(({ name }) => name.replace(/^\w+:/, '') === tag, children).map(({ attribs }) => attribs);
  return {
    hidden: attributesOf('sheet')
      .filter(({ state = 'visible' }) => state !== 'visible')
      .map(({ name }) => name),
    dateShift: attributesOf('workbookPr')[0]?.date1904 === 'true' ? EPOCH_1904_MS : 0,
  };
}

/** Serial numbers are too coarse for milliseconds: 10:20 comes out as 10:19:59.999. */
function plainCell(cell: unknown, dateShift: number): unknown {
  if (cell instanceof Date) return new Date(Math.round(cell.getTime() / 1000) * 1000 + dateShift).toJSON();
  return typeof cell === 'string' ? cell.replace(/\r\n?/g, '\n') : cell;
}

async function readSheets(bytes: Uint8Array) {
  try {
    checkUnpackedSize(bytes, 'Save it as CSV.');
    const { hidden, dateShift } = settingsOf(bytes);
    const parseNumber = (digits: string) => (/^\d{16,}$/.test(digits) ? digits : Number(digits));
    const sheets = await readWorkbook(new Uint8Array(bytes).buffer, { parseNumber });
    return sheets.map(({ sheet: name, data }) => ({
      name,
      isHidden: hidden.includes(name),
      data: data.map((cells) => cells.map((cell) => plainCell(cell, dateShift))),
    }));
  } catch (error) {
    if (error instanceof FileFault) throw error;
    throw new FileFault(
      'this is not an xlsx workbook, or it is damaged or encrypted. Save it as xlsx or CSV.',
    );
  }
}

/** A sheet's rows, and how much text they hold. */
function readSheet(sheet: { name: string; isHidden: boolean; data: unknown[][] }, options: ImportOptions) {
  const { name, isHidden, data } = sheet;
  const warnings = new Warnings();
  const placeOf = (index: number) => `sheet ${quote(name)}, row ${index + 1}`;
  const { columns, rows } = readGrid(data, placeOf, options, warnings);
  for (const row of rows) row.sheet = name;
  const first = new FirstRows();
  for (const row of rows) if (first.add(row)) break;
  const sample = sampleOf(first.rows);
  const plan = planOf(sample, options);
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
