import { Readable } from 'node:stream';
import type { Command } from 'commander';
import { LatentError, quote } from '../../errors.js';
import type { FileSource } from '../../ingest/files.js';
import { flagOf, importOptions, type ImportInput } from '../../ingest/options.js';
import type { Preview } from '../../ingest/preview.js';
import { parseOptions } from '../../options.js';
import type { ImportReport } from '../../services/imports/imports.js';
import { withClient } from '../client.js';
import { withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson, printTable, progressBar } from '../output.js';

interface Flags extends ClientFlags, ImportInput {
  readonly corpus: string;
  readonly preview?: boolean;
}

const standardInput: FileSource = { name: 'standard input', size: 0, open: () => process.stdin };

async function sourcesOf(paths: string[], flags: Flags) {
  if (paths.length === 0 && process.stdin.isTTY) {
    throw new LatentError('BAD_INPUT', 'Name files or folders to import, or pipe text into the command.');
  }
  const { findFiles } = await import('../../ingest/files.js');
  const named = paths.filter((path) => path !== '-');
  const { sources, skipped } = await findFiles(named, Boolean(flags.format));
  if (named.length < paths.length || paths.length === 0) sources.push(standardInput);
  const remedy = 'To read every file whatever its name, give --format, such as --format text.';
  if (sources.length === 0) {
    throw new LatentError(
      'BAD_FILE',
      `There is no file of a known format in ${quote(named.join(' '))}. ${remedy}`,
    );
  }
  const warnings =
    skipped.length > 0
      ? [`Left out ${skipped.length} link(s) or file(s) of no known format, such as ${quote(skipped[0])}.`]
      : [];
  return { sources, warnings };
}

async function upload<Result>(sources: FileSource[], options: object, flags: Flags): Promise<Result> {
  const { bundle, BUNDLE_TYPE } = await import('../../ingest/bundle.js');
  const query = new URLSearchParams({ ...options, preview: String(Boolean(flags.preview)) });
  const path = `corpora/${encodeURIComponent(flags.corpus)}/documents?${query}`;
  const total = sources.reduce((sum, { size }) => sum + size, 0);
  const bar = progressBar('Importing');
  let sent = 0;
  return withClient(flags, async (client) => {
    const body = Readable.from(
      bundle(sources, (bytes) => total && bar.update(Math.min(0.99, (sent += bytes) / total))),
    );
    // On a connection that is kept alive, the server reports an error without waiting for the rest of the body.
    const response = await client.send(path, body, { 'content-type': BUNDLE_TYPE, connection: 'keep-alive' });
    const { socket } = response;
    return client
      .read<Result>(response)
      .finally(() => [body, socket, process.stdin].forEach((stream) => stream.destroy()));
  }).finally(bar.clear);
}

function printPreview({ format, encoding, columns, documents, problem }: Preview): void {
  if (problem) throw new LatentError('BAD_FILE', problem);
  console.log(`Read as ${format}${encoding ? ` in ${encoding}` : ''}.\n`);
  printTable(
    ['field', 'columns'],
    Object.entries(columns).map(([field, names]) => [field, names.join(', ')]),
  );
  console.log();
  const cut = (value: unknown, width = 20) => [...String(value ?? '')].slice(0, width).join('');
  printTable(
    ['key', 'date', 'tags', 'title', 'text'],
    documents.map(({ key, date, tags, title, text }) => [
      cut(key),
      cut(date, 10),
      cut(tags),
      cut(title, 30),
      cut(text, 50),
    ]),
  );
}

async function importFiles(paths: string[], flags: Flags): Promise<void> {
  const given = Object.entries(flags).filter(([name]) => name in importOptions.shape);
  const options = parseOptions(importOptions, Object.fromEntries(given), 'options');
  const { sources, warnings } = await sourcesOf(paths, flags);
  const result = await upload<ImportReport | Preview>(sources, options, flags);
  result.warnings.unshift(...warnings);
  if (flags.json) return printJson(result);

  for (const warning of result.warnings) console.error(warning.replace(/\p{Cc}/gu, ' '));
  if ('columns' in result) return printPreview(result);
  const { added, updated, unchanged } = result;
  console.log(
    `Imported into ${quote(flags.corpus)}: ${added} added, ${updated} updated, ${unchanged} unchanged.`,
  );
  if (added + updated + unchanged === 1 && /\.txt$/i.test(sources[0].name) && !flags.format) {
    console.error('A text file is one document. For one on each line, give --format lines.');
  }
}

export default function (program: Command): void {
  const command = program
    .command('import [files...]')
    .description('import files, folders or standard input ("-") into a corpus, all or nothing')
    .requiredOption('--corpus <name>', 'the corpus, which is created if need be')
    .option('--preview', 'show the columns found and the first documents, and import nothing')
    .action(importFiles);
  for (const [name, option] of Object.entries(importOptions.shape)) {
    const values =
      'options' in option.unwrap() ? ` One of: ${Reflect.get(option.unwrap(), 'options').join(', ')}.` : '';
    command.option(`${flagOf(name)} <value>`, option.description + values);
  }
  withExamples(
    withClientOptions(command),
    'import posts.csv --corpus posts',
    'import notes/ feed.xml --corpus notes',
    'import survey.xlsx --corpus survey --text-column Answer --preview',
    'import - --corpus titles --format lines < titles.txt',
  );
}
