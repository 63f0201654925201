import { extname } from 'node:path';
import { declaredEncoding, decodeHead, encodingOf } from './decoding.js';
import { isChat } from './formats/chat.js';
import { findDialect, QUOTED_NAMES } from './formats/dialect.js';
import { ASSIGNMENT } from './formats/json.js';
import { referenceStyleOf } from './formats/references.js';
import { setting, type Format, type ImportOptions } from './options.js';
import { FileFault } from './rows.js';
import type { Source } from './source.js';
import type { Warnings } from './warnings.js';

const EXTENSIONS: Partial<Record<Format, string[]>> = {
  csv: ['.csv'],
  tsv: ['.tsv', '.tab'],
  xlsx: ['.xlsx', '.xlsm'],
  parquet: ['.parquet', '.pq'],
  json: ['.json'],
  jsonl: ['.jsonl', '.ndjson'],
  text: ['.txt', '.text'],
  markdown: ['.md', '.markdown', '.mdx'],
  html: ['.html', '.htm', '.xhtml'],
  feed: ['.xml', '.rss', '.atom', '.rdf', '.wxr'],
  pdf: ['.pdf'],
  docx: ['.docx', '.docm'],
  references: ['.ris', '.nbib', '.ciw', '.enw'],
  zip: ['.zip'],
};
const BINARY: Format[] = ['xlsx', 'parquet', 'pdf', 'docx', 'zip'];
/** The files that people most often mistake for one of the formats above. */
const UNREADABLE =
  /^\.(doc|rtf|od[tsp]|xls|xlsb|pptx?|pages|numbers|epub|caj|bib|tar|tgz|bz2|xz|7z|rar|zst|sav|dta|rds|pkl)$/;
const CONVERT = 'Unpack it, or save it as xlsx, CSV, JSON, docx, PDF or text';

/** A name that ends in digits, as "notes 3.5" does, has no extension. */
const extensionOf = (name: string) =>
  /^\.\d*[a-z]\w*$/.exec(extname(name.toLowerCase().replace(/\.gz$/, '')))?.[0] ?? '';

const FORMATS_BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, all]) =>
    all.map((extension) => [extension, format as Format]),
  ),
);

export const formatOfName = (name: string) => FORMATS_BY_EXTENSION.get(extensionOf(name));

/** The format of a file that is not text, by its first bytes. A zip archive may be a workbook or a Word document. */
function formatOfBytes(head: Buffer, named: Format | undefined): Format | undefined {
  const start = head.toString('latin1', 0, 60);
  if (/^%PDF-\d/.test(start)) return 'pdf';
  if (start.startsWith('PAR1\x15')) return 'parquet';
  if (!start.startsWith('PK\x03\x04')) return undefined;
  if (named === 'zip') return named;
  const isOffice = /^(\[Content_Types\]|_rels\/|docProps\/|xl\/|word\/)/.test(start.slice(30));
  if (!isOffice) return named === 'xlsx' || named === 'docx' ? named : 'zip';
  return head.includes('word/') || named === 'docx' ? 'docx' : 'xlsx';
}

export const FEED_ROOT = /^(rss|rdf:rdf|(\w+:)?feed)$/i;

/** The format of markup, by its root element. */
export function formatOfMarkup(head: string): Format | undefined {
  const root = /<(?![?!])([\w:]+)/.exec(head.slice(0, 20_000).replace(/<!--[^]*?-->/g, ''))?.[1] ?? '';
  if (FEED_ROOT.test(root)) return 'feed';
  return root ? 'html' : undefined;
}

const describesTable = (options: ImportOptions) =>
  Boolean(options.textColumn ?? options.delimiter ?? options.header);

/** JSON Lines have a whole object on their first line, and another after it. */
const formatOfJson = (head: string): Format =>
  /^\s*\{[^\n]*\}[ \t]*\n\s*\{[^\n]*(\}[ \t]*\n|$)/.test(head) ? 'jsonl' : 'json';

/** The format of a file whose name does not tell it, unless it is plain text. */
function formatOfText(head: string, options: ImportOptions): Format | undefined {
  if (/^\s*(\{\s*["}]|\[\s*["{\]])/.test(head)) return formatOfJson(head);
  if (ASSIGNMENT.test(head)) return 'json';
  const markup = /^\s*</.test(head) && formatOfMarkup(head);
  if (markup) return markup;
  if (referenceStyleOf(head)) return 'references';
  if (isChat(head)) return 'chat';
  return describesTable(options) || findDialect(head, options).isEvident ? 'csv' : undefined;
}

/** One of the first lines has a separator with no space after it, or the very first is a list of short names. */
const MAY_HAVE_HEADER = /^(([^\n]*\n){0,5}?[^\n]*[,;|](?! |\n|\d)|[^\n,;]{1,30}([,;] [^\n,;.]{1,30})+\n)/;

/** Reference lists, chats and tables are all exported as .txt files. Prose has commas too, but with spaces, and unevenly. */
function formatOfTextFile(head: string, options: ImportOptions): Format {
  if (referenceStyleOf(head)) return 'references';
  if (isChat(head)) return 'chat';
  const hasTabs =
    head.includes('\t') &&
    /^([^\n]*\n){0,5}?[^\n]*\S *\t/.test(head.slice(0, 10_000)) &&
    findDialect(head, { ...options, delimiter: '\t' }).isEvident;
  if (hasTabs || describesTable(options)) return 'tsv';
  const mayHaveHeader = MAY_HAVE_HEADER.test(head.slice(0, 10_000)) || QUOTED_NAMES.test(head);
  return mayHaveHeader && findDialect(head, options).isCertain ? 'csv' : 'text';
}

/** Plain text on standard input is a list of documents. Of a file that could be anything, the user is asked. */
function formatOfPlainText({ name, path }: Source, warnings: Warnings): Format {
  const choices = `${setting('format', 'text')} for one document, or ${setting('format', 'lines')} for one on each line`;
  const extension = extensionOf(name);
  if (extension)
    throw new FileFault(`the extension ${extension} does not tell how to read it. Set ${choices}.`);
  if (path)
    warnings.add(`read each line as a document, as the name does not tell the format. Set ${choices}.`);
  return 'lines';
}

/** A file's format and encoding, from its name and its first bytes. */
export function identify(
  source: Source,
  head: Buffer,
  options: ImportOptions,
  warnings: Warnings,
): { format: Format; encoding?: string } {
  const extension = extensionOf(source.name);
  if (!options.format && UNREADABLE.test(extension)) {
    const convert = extension === '.bib' ? 'Export the references as RIS' : CONVERT;
    const remedy = `${convert}; or, if the name misleads, set ${setting('format', 'NAME')}.`;
    throw new FileFault(`${extension} files cannot be read. ${remedy}`);
  }
  const byName = formatOfName(source.name);
  const byBytes = formatOfBytes(head, byName);
  // The format that the user gave for an archive is that of the files in it.
  const named = byName === 'zip' && byBytes === 'zip' ? 'zip' : (options.format ?? byBytes ?? byName);
  if (named && BINARY.includes(named)) return { format: named };

  const isMarkup = named ? named === 'html' || named === 'feed' : /^\s*</.test(head.toString('latin1'));
  const encoding = encodingOf(head, [isMarkup ? declaredEncoding(head) : undefined, options.encoding]);
  if (!named && encoding === 'utf-8' && head.includes(0))
    throw new FileFault(`this is not text. ${CONVERT}.`);
  const start = () => decodeHead(head, encoding, options.badBytes);
  if (named === 'jsonl' && /^\s*\[\s*\{/.test(start())) return { format: 'json', encoding };
  if (named === 'text' && !options.format) return { format: formatOfTextFile(start(), options), encoding };
  return { format: named ?? formatOfText(start(), options) ?? formatOfPlainText(source, warnings), encoding };
}
