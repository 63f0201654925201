/** The cells of a workbook's sheets, with what the library that reads them does not tell. */
import { unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import readWorkbook from 'read-excel-file/universal';
import { FileFault } from '../rows.js';
import { checkUnpackedSize } from './office.js';

/** Old workbooks from a Mac count their days from 1904, and the others from 1900. */
const EPOCH_1904_MS = Date.UTC(1904, 0, 1) - Date.UTC(1899, 11, 30);

/** Cells that are merged over several rows, counted from 0. Only the first holds the value. */
export interface Merge {
  column: number;
  top: number;
  bottom: number;
}

export interface RawSheet {
  name: string;
  isHidden: boolean;
  data: unknown[][];
  merges: Merge[];
}

function partOf(bytes: Uint8Array, path: string): Buffer {
  const [part = new Uint8Array()] = Object.values(unzipSync(bytes, { filter: ({ name }) => name === path }));
  return Buffer.from(part.buffer, part.byteOffset, part.length);
}

/** The attributes of the elements that have a name, whatever their prefix. */
function attributesOf(xml: Buffer, tag: string): Record<string, string>[] {
  const { children } = parseDocument(xml.toString(), { xmlMode: true });
  return DomUtils.findAll(({ name }) => name.replace(/^\w+:/, '') === tag, children).map(
    ({ attribs }) => attribs,
  );
}

/** The list of merged ranges follows a sheet's cells, so only that end is parsed. */
function mergesIn(sheet: Buffer): Merge[] {
  return attributesOf(sheet.subarray(sheet.lastIndexOf('sheetData')), 'mergeCell').flatMap(({ ref }) => {
    const [, letters, top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(ref) ?? [];
    if (top === bottom) return [];
    const column = [...letters].reduce((number, letter) => 26 * number + parseInt(letter, 36) - 9, 0) - 1;
    return { column, top: Number(top) - 1, bottom: Number(bottom) - 1 };
  });
}

/** Serial numbers are too coarse for milliseconds: 10:20 comes out as 10:19:59.999. */
function plainCell(cell: unknown, dateShift: number): unknown {
  if (cell instanceof Date) return new Date(Math.round(cell.getTime() / 1000) * 1000 + dateShift).toJSON();
  return typeof cell === 'string' ? cell.replace(/\r\n?/g, '\n') : cell;
}

export async function readSheets(bytes: Uint8Array): Promise<RawSheet[]> {
  try {
    checkUnpackedSize(bytes, 'Save it as CSV.');
    const workbook = partOf(bytes, 'xl/workbook.xml');
    const listed = attributesOf(workbook, 'sheet');
    const links = attributesOf(partOf(bytes, 'xl/_rels/workbook.xml.rels'), 'Relationship');
    // The library knows the 1904 epoch only where it is written as "1".
    const dateShift = attributesOf(workbook, 'workbookPr')[0]?.date1904 === 'true' ? EPOCH_1904_MS : 0;
    const parseNumber = (digits: string) => (/^\d{16,}$/.test(digits) ? digits : Number(digits));
    const sheets = await readWorkbook(new Uint8Array(bytes).buffer, { parseNumber });
    return sheets.map(({ sheet: name, data }) => {
      const { state = 'visible', 'r:id': id } = listed.find((sheet) => sheet.name === name) ?? {};
      const target = links.find(({ Id }) => Id === id)?.Target ?? '';
      return {
        name,
        isHidden: state !== 'visible',
        data: data.map((cells) => cells.map((cell) => plainCell(cell, dateShift))),
        merges: mergesIn(partOf(bytes, `xl/${target.replace(/^\/xl\//, '')}`)),
      };
    });
  } catch (error) {
    if (error instanceof FileFault) throw error;
    throw new FileFault(
      'this is not an xlsx workbook, or it is damaged or encrypted. Save it as xlsx or CSV.',
    );
  }
}
