import { z } from 'zod';
import { attempt } from '../attempt.js';
import { choice, optionGroup } from '../options.js';

const format = choice('FileFormat', 'How a file is laid out.', {
  csv: 'A table with a header; the separator is found from the header.',
  tsv: 'The same, with tabs preferred.',
  xlsx: 'An Excel workbook.',
  parquet: 'A Parquet table.',
  json: 'A list of objects or strings, or an object that holds such a list.',
  jsonl: 'One JSON object or string on each line.',
  lines: 'One document on each line.',
  text: 'One document in plain text.',
  markdown: 'One document, with or without front matter.',
  html: 'One web page, of which the main text is kept.',
  feed: 'An RSS or Atom feed, or a WordPress export.',
  pdf: 'One PDF document with a text layer.',
  docx: 'One Word document.',
  references: 'A reference list: RIS, PubMed, Web of Science or CNKI.',
  chat: 'A chat log as WhatsApp saves it, with a date and a name before each message.',
  zip: 'An archive of files, which is read as a folder is.',
});

const dateOrder = choice('DateOrder', 'How to read a date such as 01/02/03.', {
  dmy: 'Day, month, year.',
  mdy: 'Month, day, year.',
  ymd: 'Year, month, day.',
});

const isEncoding = (label: string) => attempt(() => new TextDecoder(label)) !== undefined;

export const encodingOption = z
  .string()
  .refine(isEncoding, 'expected an encoding such as windows-1252, gb18030, big5 or utf-16le')
  .optional()
  .describe('The encoding of text that is not UTF-8 and does not declare another.');

export const badBytesOption = choice(
  'BadBytes',
  'What becomes of bytes that are no character in the encoding.',
  {
    refuse: 'The file is refused, with the line.',
    replace: 'They become the replacement character.',
  },
)
  .optional()
  .describe('Whether to refuse text with damaged characters, as by default, or to replace them.');

const name = z.string().min(1).max(1000);
const column = (holds: string) => name.optional().describe(`The column that holds ${holds}, or "none".`);

export const importOptions = optionGroup('ImportOptions', 'How to read a file.', {
  format: format.optional().describe('The format, where the name of the file does not tell it.'),
  encoding: encodingOption,
  badBytes: badBytesOption,
  textColumn: name
    .optional()
    .describe(
      'The column that holds the text, or several, separated by commas. A nested field is called as in user.name.',
    ),
  titleColumn: column('the title'),
  keyColumn: column("each document's unique key"),
  tagsColumn: column('the tags'),
  dateColumn: column('the date'),
  urlColumn: column('the address'),
  tagSeparator: name.optional().describe('What separates tags, if not commas, semicolons or bars.'),
  dateOrder: dateOrder.optional().describe('The order of day, month and year in dates such as 01/02/2024.'),
  utcOffset: z.coerce
    .number<number | string>()
    .min(-12)
    .max(14)
    .optional()
    .describe('Hours east of UTC, for times whose zone is missing or ambiguous.'),
  delimiter: z
    .string()
    .regex(/^[^"\r\n\uFEFF]{1,8}$/, 'expected a few characters, with no quote or line break')
    .optional()
    .describe('What separates the fields of a CSV file, if not a comma, semicolon, tab or bar.'),
  quotes: choice('Quotes', 'What a quotation mark means in a CSV or TSV file.', {
    csv: 'It encloses a field, as in RFC 4180.',
    backslash: 'It encloses a field, and one inside a field has a backslash before it.',
    literal: 'It is part of the text.',
  })
    .default('csv')
    .describe('Whether quotation marks enclose fields or are part of the text.'),
  header: name.optional().describe('Column names, separated by commas, for a table that has no header.'),
  sheet: name.optional().describe('The sheet of a workbook to read, or several, separated by commas.'),
  list: name
    .optional()
    .describe('The path of the list of documents in JSON, such as data.posts, or several.'),
});

export type ImportOptions = z.output<typeof importOptions>;
export type ImportInput = z.input<typeof importOptions>;
export type Format = z.output<typeof format>;
export type DateOrder = z.output<typeof dateOrder>;

export const flagOf = (option: string) => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** An option as a message recommends it: for the upload's address, then for the command. */
export function setting(option: keyof ImportOptions | 'mode', value: string): string {
  const parameter = value.replace(/[%&#+\s]/g, encodeURIComponent);
  const argument = /^[\p{L}\p{N}_.,-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
  return `${option}=${parameter} (${flagOf(option)} ${argument})`;
}
