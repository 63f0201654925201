import { Readable } from 'node:stream';
import type { Command } from 'commander';
import { LatentError, quote } from '../../errors.js';
import type { FileSource } from '../../ingest/files.js';
import { flagOf, importOptions, type ImportInput } from '../../ingest/options.js';
import type { Preview } from '../../ingest/preview.js';
import type { FileReport } from '../../ingest/report.js';
import { parseOptions } from '../../options.js';
import { writeOptions, type WriteOptions } from '../../services/imports/import-mode.js';
import type { Changes, Forecast, ImportReport } from '../../services/imports/imports.js';
import { withClient } from '../client.js';
import { flagsIn, withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printable, printJson, printTable, progressBar } from '../output.js';

interface Flags extends ClientFlags, ImportInput, WriteOptions {
  readonly corpus: string;
  readonly preview?: boolean;
}

const allOptions = importOptions.extend(writeOptions.shape);

const standardInput: FileSource = { name: 'standard input', size: 0, open: () => process.stdin };

async function sourcesOf(paths: string[], flags: Flags) {
  if (paths.length === 0 && process.stdin.isTTY) {
    throw new LatentError('BAD_INPUT', 'Name files or folders to import, or pipe text into the command.');
  }
  const { findFiles, skippedWarning } = await import('../../ingest/files.js');
  const named = paths.filter((path) => path !== '-');
  const { sources, skipped } = findFiles(named, Boolean(flags.format));
  if (named.length < paths.length || paths.length === 0) sources.push(standardInput);
  const remedy = 'To read every file whatever its name, give --format, such as --format text.';
  if (sources.length === 0) {
    throw new LatentError(
      'BAD_FILE',
      `There is no file of a known format in ${quote(named.join(' '))}. ${remedy}`,
    );
  }
  return { sources, warnings: skipped.length > 0 ? [skippedWarning(skipped)] : [] };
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

function printFiles(files: FileReport[]): void {
  for (const { file, fileCount, format, encoding, sheet, lists, columns } of files) {
    const others = fileCount > 1 ? ` and ${fileCount - 1} more` : '';
    const part = sheet ? `, sheet ${quote(sheet)},` : lists ? `, list ${lists.map(quote).join(', ')},` : '';
    console.log(printable(`Read ${file}${others}${part} as ${format}${encoding ? ` in ${encoding}` : ''}.`));
    for (const [field, names] of Object.entries(columns)) {
      if (names.length > 0) console.log(printable(`  ${field}: ${names.map(quote).join(', ')}`));
    }
  }
}

const inWords = ({ added, updated, unchanged, removed }: Changes) =>
  `${added} added, ${updated} updated, ${unchanged} unchanged${removed > 0 ? `, ${removed} removed` : ''}`;

function printPreview({ files, documents, problem, changes, refusal }: Preview & Forecast): void {
  if (problem) throw new LatentError('BAD_FILE', problem);
  printFiles(files);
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
  if (refusal) console.log(`\n${printable(`The import would be refused. ${refusal}`)}`);
  else if (changes) console.log(`\nThe import would end with ${inWords(changes)}.`);
}

async function importFiles(paths: string[], flags: Flags): Promise<void> {
  const options = parseOptions(allOptions, flagsIn(allOptions.shape, flags), 'options');
  const { sources, warnings } = await sourcesOf(paths, flags);
  const result = await upload<ImportReport | Preview>(sources, options, flags);
  result.warnings.unshift(...warnings);
  if (flags.json) return printJson(result);

  for (const warning of result.warnings) console.error(printable(warning));
  if ('columns' in result) return printPreview(result);
  printFiles(result.files);
  console.log(`Imported into ${quote(flags.corpus)}: ${inWords(result)}.`);
  if (
    sources.length === 1 &&
    result.files[0]?.format === 'text' &&
    result.files[0].fileCount === 1 &&
    !flags.format
  ) {
    console.error('A text file is one document. For one on each line, give --format lines.');
  }
}

export default function (program: Command): void {
  const command = program
    .command('import [files...]')
    .description('import files, folders or standard input ("-") into a corpus, all or nothing')
    .requiredOption('--corpus <name>', 'the corpus, which is created if need be')
    .option(
      '--preview',
      'show the columns found, the first documents and what would change, and import nothing',
    )
    .action(importFiles);
  for (const [name, option] of Object.entries(allOptions.shape)) {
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
