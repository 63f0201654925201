/** A table as a workbook of one sheet (ECMA-376), written as it is read, so that its size costs no memory. */
import { escapeUTF8 } from 'entities/escape';
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { LatentError } from '../../errors.js';
import { textOfList, type Cell, type TidyTable } from './table.js';

/** Excel's own limits, and as many cells as surely stay under the 4 GB of a plain zip file. */
const MAX_ROWS = 2 ** 20 - 1;
const MAX_COLUMNS = 2 ** 14;
const MAX_CHARACTERS = 2 ** 15 - 1;
const MAX_CELLS = 50_000_000;
const DAY = 86_400_000;
/** Excel counts days from here, and is right about them from March 1900 to the year 9999. */
const DAY_ZERO = Date.UTC(1899, 11, 30);
const FIRST_DATE = Date.UTC(1900, 2);
const LAST_DATE = Date.UTC(10_000, 0) - 1;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const override = (part: string, type: string) =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
const relations = (targets: Record<string, string>) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
    .map(
      ([type, target], i) =>
        `<Relationship Id="rId${i + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
    )
    .join('')}</Relationships>`;

/** The styles are: 0 for numbers, 1 for dates, and 2 for text, which then stays text even when it is edited. */
const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${override('workbook', 'sheet.main')}${override('worksheets/sheet1', 'worksheet')}${override('styles', 'styles')}</Types>`,
  '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': relations({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets><sheet name="documents" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/styles.xml': `<styleSheet ${MAIN}><numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm"/></numFmts><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf numFmtId="0" xfId="0"/><xf numFmtId="164" xfId="0" applyNumberFormat="1"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SHEET_START = `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><sheetFormatPr defaultColWidth="18" defaultRowHeight="15"/><sheetData>`;

/** A table that is too large is refused at once, before any piece is made. */
export function toXlsx(table: TidyTable): AsyncGenerator<Uint8Array> {
  const { rows, columns } = table;
  if (rows <= MAX_ROWS && columns.length <= MAX_COLUMNS && rows * columns.length <= MAX_CELLS)
    return pieces(table);
  throw new LatentError(
    'LIMIT_EXCEEDED',
    `A workbook holds ${MAX_ROWS} rows, ${MAX_COLUMNS} columns and ${MAX_CELLS} cells, and this table is ${rows} by ${columns.length}. Export it as CSV or Parquet.`,
  );
}

async function* pieces({ columns, pages }: TidyTable): AsyncGenerator<Uint8Array> {
  const made: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    made.push(piece);
  });
  const open = (name: string, start: string, whole: boolean) => {
    // A fixed time gives the same bytes at each export.
    const file = Object.assign(new ZipDeflate(name, { level: 1 }), { mtime: new Date(2000, 0) });
    zip.add(file);
    file.push(strToU8(DECLARATION + start), whole);
    return file;
  };
  for (const [name, xml] of Object.entries(FIXED_PARTS)) open(name, xml, true);

  const letters = columns.map((_, column) => lettersOf(column));
  let number = 0;
  const rowOf = (cells: readonly Cell[]) =>
    `<row r="${++number}">${cells.map((cell, column) => cellOf(letters[column] + number, cell)).join('')}</row>`;
  const sheet = open('xl/worksheets/sheet1.xml', SHEET_START + rowOf(columns.map(({ name }) => name)), false);
  for await (const rows of pages) {
    sheet.push(strToU8(rows.map(rowOf).join('')));
    yield Buffer.concat(made.splice(0));
  }
  sheet.push(strToU8('</sheetData></worksheet>'), true);
  zip.end();
  yield Buffer.concat(made);
}

const lettersOf = (column: number): string =>
  (column < 26 ? '' : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

function cellOf(place: string, cell: Cell): string {
  if (cell === null || cell === undefined || cell === '') return '';
  if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
  if (typeof cell === 'boolean') return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
  if (cell instanceof Date) {
    const time = cell.getTime();
    return time < FIRST_DATE || time > LAST_DATE
      ? cellOf(place, cell.toISOString())
      : `<c r="${place}" s="1"><v>${(time - DAY_ZERO) / DAY}</v></c>`;
  }
  if (typeof cell !== 'string') return cellOf(place, textOfList(cell));
  const text = cell.length > MAX_CHARACTERS ? `${cell.slice(0, MAX_CHARACTERS - 1)}…` : cell;
  return `<c r="${place}" s="2" t="inlineStr"><is><t xml:space="preserve">${escapeText(text)}</t></is></c>`;
}

/** XML has no way to write most control characters. Workbooks write them as _x0001_, and so must escape that too. */
function escapeText(text: string): string {
  const coded = text.replace(
    /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}_)/gu,
    (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
  return escapeUTF8(coded).replaceAll('\r', '&#13;');
}
