/**
 * Metadata in SQL. A value means the same whether it is stored typed or as a string, as the first release stored
 * every cell of a CSV file: 5 and "5" are one number, but a code such as "007" is text.
 */
import { sql, type Sql } from './sql.js';

/** A number as JSON writes it, and short enough for any numeric type. It means the same to JavaScript and PostgreSQL. */
export const NUMBER = /^-?(?:0|[1-9][0-9]{0,20})(?:\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,2})?$/;
export const ISO_DATE = /^[0-9]{4}-[0-9]{2}-[0-9]{2}(?:$|[T ][0-9]{2}:)/;

/** A jsonb value as text, which sorts by code point. It is null for JSON's null. */
export const asText = (value: Sql): Sql => sql`((${value} #>> '{}') COLLATE "C")`;

/** A jsonb value as a number, or null if it is none. */
export const asNumber = (value: Sql): Sql => sql`(CASE
  WHEN jsonb_typeof(${value}) = 'number' THEN (${value})::numeric
  WHEN ${asText(value)} ~ ${NUMBER.source} THEN ${asText(value)}::numeric END)`;

/** Expressions on a row of `documents`. Each is null where the document lacks the field. */
export const valueIn = (field: string): Sql => sql`(metadata -> ${field}::text)`;
export const textIn = (field: string): Sql => asText(valueIn(field));
export const numberIn = (field: string): Sql => asNumber(valueIn(field));

/** The size of what filters and listings read of a row. */
export const labelBytes = sql`(pg_column_size(tags) + pg_column_size(metadata))`;
