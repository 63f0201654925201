import { isUtf8 } from 'node:buffer';
import { parquetMetadata, parquetReadObjects, parquetSchema } from 'hyparquet';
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

async function* readRows(file: ArrayBuffer): AsyncIterable<Row> {
  const metadata = parquetMetadata(file);
  const size = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  if (size > limits.wholeFile) {
    const message = `the file unpacks to more than ${inMegabytes(limits.wholeFile)}. Split it, or save it as JSON Lines.`;
    throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
  }
  // pandas stores the row numbers that are left after a filter as a column of this name.
  const columns = parquetSchema(metadata)
    .children.map(({ element }) => element.name)
    .filter((name) => !/^__index_level_\d+__$/.test(name));
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const records = await parquetReadObjects({
      file,
      metadata,
      columns,
      rowStart,
      rowEnd,
      compressors,
      utf8: false,
    });
    // Each record is let go as it is passed on.
    records.reverse();
    for (let record = records.pop(); record; record = records.pop()) {
      yield { place: `row ${++rowStart}`, columns, values: columns.map((name) => plainValue(record[name])) };
    }
  }
}

/** The rows of a Parquet file, unpacked one row group at a time. */
export async function* readParquet(bytes: Uint8Array): AsyncIterable<Row> {
  try {
    yield* readRows(new Uint8Array(bytes).buffer);
  } catch (error) {
    if (error instanceof FileFault) throw error;
    throw new FileFault(
      `this is not a Parquet file, or it is damaged (${messageOf(error)}). Write it again.`,
    );
  }
}
