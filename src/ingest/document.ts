import { z } from 'zod';
import { optionGroup } from '../options.js';

export const MAX_TEXT_LENGTH = 10_000_000;
export const MAX_KEY_LENGTH = 500;
const MAX_METADATA_DEPTH = 32;

/** PostgreSQL can hold neither NUL nor half a surrogate pair, so both become the replacement character. */
const storable = (text: string) =>
  (text.includes('\0') ? text.replaceAll('\0', '\uFFFD') : text).toWellFormed();

const text = (limit: number) => z.string().max(limit, `the limit is ${limit} characters`).overwrite(storable);

function storableJson(value: unknown, depth = 0): unknown {
  if (typeof value === 'string') return storable(value);
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MAX_METADATA_DEPTH) throw new RangeError();
  if (Array.isArray(value)) return value.map((item) => storableJson(item, depth + 1));
  const stored: Record<string, unknown> = {};
  for (const name of Object.keys(value).sort()) {
    // Assigning to this name would set the object's prototype.
    if (name !== '__proto__') stored[storable(name)] = storableJson(Reflect.get(value, name), depth + 1);
  }
  return stored;
}

function storableMetadata(value: Record<string, unknown>, context: z.RefinementCtx) {
  try {
    return storableJson(value) as Record<string, unknown>;
  } catch {
    context.addIssue(`the limit is ${MAX_METADATA_DEPTH} levels of nesting`);
    return z.NEVER;
  }
}

export const metadataInput = z.record(z.string(), z.unknown()).transform(storableMetadata);

const isoDate = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

const instantOf = (date: string) => new Date(/T[\d:.]+$/.test(date) ? `${date}Z` : date);

const FIRST_TIME = Date.parse('0001-01-01T00:00:00Z');
const LAST_TIME = Date.parse('9999-12-31T23:59:59.999Z');

/** PostgreSQL has no year 0, and does not read JavaScript's spelling of the years after 9999. */
export const isStorableTime = (time: number) => time >= FIRST_TIME && time <= LAST_TIME;

/** An ISO 8601 date, or date and time. Without an offset it is UTC, wherever the server runs. */
export const dateInput = z
  .string()
  .refine((date) => isoDate.safeParse(date).success, {
    error: 'expected an ISO 8601 date, such as 2024-01-31',
    abort: true,
  })
  .refine(
    (date) => isStorableTime(instantOf(date).getTime()),
    'expected a date in the years 1 to 9999, in UTC',
  )
  .transform(instantOf);

export const documentInput = optionGroup('DocumentInput', 'A document. Only the text is required.', {
  key: text(MAX_KEY_LENGTH)
    .min(1)
    .optional()
    .describe('Your own id, unique in the corpus. By default it comes from the content.'),
  title: text(100_000).optional().describe('Models read the title together with the text.'),
  text: text(MAX_TEXT_LENGTH).describe('The body.'),
  tags: z
    .array(text(500).min(1))
    .max(1000)
    .optional()
    .describe('Labels, for filters and for tag suggestion.'),
  date: dateInput.optional().describe('An ISO 8601 date, or date and time. Without an offset it is UTC.'),
  url: text(10_000).optional().describe('Where the document came from.'),
  metadata: metadataInput.optional().describe('Any other fields, as a JSON object.'),
});

/**
 * A document from a file, whose date has been read already and whose metadata is known to be an object. Every row
 * passes through this schema, so it is compiled.
 */
export const parsedDocument = z.compile(
  documentInput.extend({ date: z.date().optional(), metadata: z.transform(storableMetadata) }),
  { strict: true },
);

/** What a file does and does not say about its documents. Rows with the same columns share one such object. */
export interface Provenance {
  /** The file's name, or its path within the folder that was imported. It is the same wherever the folder lies. */
  file: string;
  /** Whether the key comes from a column that looked like an id, which may be unique only within this file. */
  isKeyGuessed: boolean;
  /** The fields that the file has a column for. An empty cell there means "none"; of the others it says nothing. */
  fields: ReadonlySet<'title' | 'tags' | 'date' | 'url'>;
  /** Likewise, the names in the metadata that the file has a column for. */
  metadataNames: readonly string[];
}

export type DocumentInput = z.output<typeof documentInput> & {
  /** The file and line that it was read from, for messages. */
  origin?: string;
  /** Absent unless it was read from a file. */
  provenance?: Provenance;
};
