import { extname } from 'node:path';
import { declaredEncoding, decodeHead, encodingOf } from './decoding.js';
import { findDialect } from './formats/csv.js';
import { setting, type Format, type ImportOptions } from './options.js';
import { FileFault } from './rows.js';

const EXTENSIONS: Partial<Record<Format, string[]>> = {
  csv: ['.csv'],
  tsv: ['.tsv', '.tab'],
  xlsx: ['.xlsx', '.xlsm'],
  json: ['.json'],
  jsonl: ['.jsonl', '.ndjson'],
  text: ['.txt', '.text'],
  markdown: ['.md', '.markdown', '.mdx'],
  html: ['.html', '.htm', '.xhtml'],
  feed: ['.xml', '.rss', '.atom', '.rdf', '.wxr'],
};

const extensionOf = (name: string) => extname(name.toLowerCase().replace(/\.gz$/, ''));

export function formatOfName(name: string): Format | undefined {
  const extension = extensionOf(name);
  return (Object.keys(EXTENSIONS) as Format[]).find((format) => EXTENSIONS[format]!.includes(extension));
}

/** Refuses the files that people most often mistake for text. */
function refuseOtherFormats(name: string): void {
  const extension = extensionOf(name);
  if (!/^\.(pdf|docx?|rtf|odt|ods|xls|pptx?|epub|zip|tar|tgz|bz2|xz|7z|parquet)$/.test(extension)) return;
  throw new FileFault(
    `${extension} files cannot be read. Unpack or convert it to CSV, xlsx, JSON, text, Markdown or HTML, ` +
      `or, if the name misleads, set ${setting('format', 'NAME')}.`,
  );
}

const isZip = (head: Buffer) => head.toString('hex', 0, 4) === '504b0304';

export const FEED_ROOT = /^(rss|rdf:rdf|(\w+:)?feed)$/i;

/** The format of markup, by its root element. */
export function formatOfMarkup(head: string): Format | undefined {
  const root = /<(?![?!])([\w:]+)/.exec(head.slice(0, 20_000).replace(/<!--[^]*?-->/g, ''))?.[1] ?? '';
  if (FEED_ROOT.test(root)) return 'feed';
  return root ? 'html' : undefined;
}

const describesTable = (options: ImportOptions) =>
  Boolean(options.textColumn ?? options.delimiter ?? options.header);

/** The format of standard input, or of a file whose name does not tell it. */
function formatOfText(head: string, options: ImportOptions): Format {
  if (/^\s*(\{\s*["}]|\[\s*["{\]])/.test(head)) return 'json';
  const markup = /^\s*</.test(head) && formatOfMarkup(head);
  if (markup) return markup;
  const { header, sample } = findDialect(head, options);
  const isTable =
    header &&
    (header.fields > 1 || (header.index <= 0 && sample.length > 1 && !header.columns.join().includes(' ')));
  return isTable || describesTable(options) ? 'csv' : 'lines';
}

/** A file's format and encoding, from its name and its first bytes. */
export function identify(
  name: string,
  head: Buffer,
  options: ImportOptions,
): { format: Format; encoding?: string } {
  if (!options.format) refuseOtherFormats(name);
  const named = options.format ?? (isZip(head) ? 'xlsx' : formatOfName(name));
  if (named === 'xlsx') return { format: named };
  const isMarkup = named ? named === 'html' || named === 'feed' : /^\s*</.test(head.toString('latin1'));
  const encoding = encodingOf(head, [isMarkup ? declaredEncoding(head) : undefined, options.encoding]);
  if (named === 'jsonl' && /^\s*\[\s*\{/.test(decodeHead(head, encoding)))
    return { format: 'json', encoding };
  // Excel saves "Unicode Text" as a table in a .txt file.
  if (named === 'text' && !options.format) {
    const start = decodeHead(head.subarray(0, 4096), encoding);
    const isTable = /^[^\n]*\t/.test(start) && formatOfText(start, options) === 'csv';
    return { format: isTable || describesTable(options) ? 'tsv' : 'text', encoding };
  }
  return { format: named ?? formatOfText(decodeHead(head, encoding), options), encoding };
}
