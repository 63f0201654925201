import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { quote } from '../../errors.js';
import { inMegabytes, limits } from '../limits.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault, type ParsedFile } from '../rows.js';
import { findHeader, headerFault, ignoredAbove, isBlank, tableRow } from './table.js';

/** The reader unpacks each part into a buffer of its stated size, so the stated sizes bound its memory. */
function checkUnpackedSize(bytes: Uint8Array): void {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  if (size <= limits.wholeFile) return;
  const message = `the workbook unpacks to more than ${inMegabytes(limits.wholeFile)}. Save it as CSV.`;
  throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
}

async function readSheets(bytes: Uint8Array) {
  try {
    checkUnpackedSize(bytes);
    const parseNumber = (digits: string) => (/^\d{16,}$/.test(digits) ? digits : Number(digits));
    return await readWorkbook(new Uint8Array(bytes).buffer, { parseNumber });
  } catch (error) {
    if (error instanceof FileFault) throw error;
    throw new FileFault(
      'this is not an xlsx workbook, or it is damaged or encrypted. Save it as xlsx or CSV.',
    );
  }
}

/** Serial numbers are too coarse for milliseconds: 10:20 comes out as 10:19:59.999. */
function plainCell(cell: unknown): unknown {
  if (cell instanceof Date) return new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON();
  return typeof cell === 'string' ? cell.replace(/\r\n?/g, '\n') : cell;
}

/** The rows of the chosen sheet, or of every sheet that has a column of text. */
export async function parseWorkbook(bytes: Uint8Array, options: ImportOptions): Promise<ParsedFile> {
  const all = await readSheets(bytes);
  const chosen = all.filter(({ sheet }) => sheet.toLowerCase() === (options.sheet ?? sheet).toLowerCase());
  if (options.sheet && chosen.length === 0) {
    const names = all.map(({ sheet }) => quote(sheet)).join(', ');
    throw new FileFault(
      `no sheet is called ${quote(options.sheet)}. Set ${setting('sheet', 'NAME')} to one of ${names}.`,
    );
  }

  const sheets = chosen
    .filter(({ data }) => !data.every(isBlank))
    .map(({ sheet, data }) => {
      const placeOf = (index: number) => `sheet ${quote(sheet)}, row ${index + 1}`;
      return { sheet, data, placeOf, header: findHeader(data, options) };
    });
  if (sheets.length > 0 && !sheets.some(({ header }) => header)) {
    throw headerFault(sheets[0].data, options, sheets[0].placeOf);
  }

  const { rows, warnings }: ParsedFile = { rows: [], warnings: [] };
  for (const { sheet, data, placeOf, header } of sheets) {
    if (!header) {
      warnings.push(`left out the sheet ${quote(sheet)}, which has no column of text.`);
      continue;
    }
    warnings.push(...ignoredAbove(header, data));
    // A cell cannot spill as a CSV field can, so one that stands under no name is a note to keep.
    while (header.columns.length < data[0].length) header.columns.push(`column ${header.columns.length + 1}`);
    for (let index = header.index + 1; index < data.length; index++) {
      if (!isBlank(data[index])) rows.push(tableRow(header, data[index].map(plainCell), placeOf(index)));
    }
  }
  return { rows, warnings };
}
