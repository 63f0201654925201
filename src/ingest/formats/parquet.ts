/** Parquet is read in parts, so that memory holds the rows of only one at a time. */
import { isUtf8 } from 'node:buffer';
import {
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type AsyncBuffer,
  type FileMetaData,
  type RowGroup,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf } from '../../errors.js';
import { inMegabytes, limits } from '../limits.js';
import { FileFault, isRecord, type Row } from '../rows.js';

/** A value as JSON would hold it. Long ids keep every digit, and bytes that are no text, such as images, are dropped. */
function plainValue(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n');
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return isUtf8(value) ? Buffer.from(value).toString() : null;
  if (Array.isArray(value)) return value.map(plainValue);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, plainValue(inner)]));
}

/** Some rows of one row group, with all that reading them needs apart from the group's bytes. */
export interface Part {
  /** The file's metadata, as if it had no other group. */
  metadata: FileMetaData;
  /** Where the group's bytes lie in the file, and how many rows the groups before it have. */
  start: number;
  end: number;
  rowsBefore: number;
  /** Which of the group's rows. */
  rowStart: number;
  rowEnd: number;
}

/** pandas writes a million rows as one group. A column of lists is unpacked whole for each part, so parts are few. */
const PART_ROWS = 50_000;
const MOST_PARTS = 10;

/** The bytes from `start` on, as the library asks for them. */
const fileOf = (bytes: Uint8Array, start = 0): AsyncBuffer => ({
  byteLength: start + bytes.length,
  slice: (from, to = Infinity) => new Uint8Array(bytes.subarray(from - start, to - start)).buffer,
});

const damaged = (error: unknown) =>
  error instanceof FileFault
    ? error
    : new FileFault(`this is not a Parquet file, or it is damaged (${messageOf(error)}). Write it again.`);

function rangeOf(group: RowGroup): { start: number; end: number } {
  if (group.total_byte_size > limits.wholeFile) {
    const message = `a row group unpacks to more than ${inMegabytes(limits.wholeFile)}. Write the file with smaller ones.`;
    throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
  }
  let start = Infinity;
  let end = 0;
  for (const { meta_data: chunk } of group.columns) {
    const offset = Number(chunk!.dictionary_page_offset || chunk!.data_page_offset);
    start = Math.min(start, offset);
    end = Math.max(end, offset + Number(chunk!.total_compressed_size));
  }
  return { start, end };
}

export async function partsOf(bytes: Uint8Array): Promise<Part[]> {
  const parts: Part[] = [];
  let rowsBefore = 0;
  try {
    const file = await parquetMetadataAsync(fileOf(bytes));
    for (const group of file.row_groups) {
      const rowCount = Number(group.num_rows);
      const step = Math.max(PART_ROWS, Math.ceil(rowCount / MOST_PARTS));
      const whole = { metadata: { ...file, row_groups: [group] }, rowsBefore, ...rangeOf(group) };
      for (let rowStart = 0; rowStart < rowCount; rowStart += step)
        parts.push({ ...whole, rowStart, rowEnd: Math.min(rowCount, rowStart + step) });
      rowsBefore += rowCount;
    }
  } catch (error) {
    throw damaged(error);
  }
  return parts;
}

/** `bytes` are those of the part's row group. */
export async function* readPart(bytes: Uint8Array, part: Part): AsyncIterable<Row> {
  const { metadata, rowStart, rowEnd } = part;
  try {
    // pandas stores the row numbers that are left after a filter as a column of this name.
    const columns = parquetSchema(metadata)
      .children.map(({ element }) => element.name)
      .filter((name) => !/^__index_level_\d+__$/.test(name));
    const file = fileOf(bytes, part.start);
    const records = await parquetReadObjects({
      file,
      metadata,
      columns,
      rowStart,
      rowEnd,
      compressors,
      utf8: false,
    });
    let number = part.rowsBefore + rowStart;
    for (const record of records)
      yield { place: `row ${++number}`, columns, values: columns.map((name) => plainValue(record[name])) };
  } catch (error) {
    throw damaged(error);
  }
}
