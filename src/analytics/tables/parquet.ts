import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import type { Cell, ColumnType, TidyTable } from './table.js';

/** A row group of this many cells is encoded in some tens of milliseconds. */
const GROUP_CELLS = 2 ** 17;

const TYPES: Record<Exclude<ColumnType, 'list'>, Partial<SchemaElement>> = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  integer: { type: 'INT32' },
  float: { type: 'FLOAT' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  date: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MILLIS',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MILLIS' },
  },
};

function schemaOf({ name, type }: TidyTable['columns'][number]): SchemaElement[] {
  if (type !== 'list') return [{ name, repetition_type: 'OPTIONAL', ...TYPES[type] }];
  return [
    { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...schemaOf({ name: 'element', type: 'text' }),
  ];
}

export async function* toParquet({ columns, pages }: TidyTable): AsyncGenerator<Uint8Array> {
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({
    writer,
    schema: [{ name: 'root', num_children: columns.length }, ...columns.flatMap(schemaOf)],
  });
  // The writer counts the file's offset apart from the place in its buffer, so that the buffer can be emptied.
  const written = () => {
    const bytes = new Uint8Array(writer.getBuffer());
    writer.index = 0;
    return bytes;
  };
  const write = (rows: Cell[][]) =>
    parquet.write({
      columnData: columns.map(({ name }, i) => ({ name, data: rows.map((row) => row[i] ?? null) })),
      rowGroupSize: rows.length,
    });

  const group: Cell[][] = [];
  for await (const rows of pages) {
    if (group.push(...rows) * columns.length >= GROUP_CELLS) await write(group.splice(0));
    yield written();
  }
  if (group.length > 0) await write(group);
  await parquet.finish();
  yield written();
}
