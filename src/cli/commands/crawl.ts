import { InvalidArgumentError, type Command } from 'commander';
import type { CrawlReport } from '../../entities/crawl.js';
import { quote } from '../../errors.js';
import { crawlOptions, resultRules } from '../../ingest/crawl/options.js';
import { flagOf } from '../../ingest/options.js';
import { withClient } from '../client.js';
import { flagsIn, withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printable, printJson } from '../output.js';

const FIELDS =
  '... on Crawl { report { pages added updated unchanged truncated failed failures { url code message } } }';

const { urls: _urls, results: _results, ...ownOptions } = crawlOptions.shape;

function number(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

async function crawl(urls: string[], flags: ClientFlags & { corpus: string }): Promise<void> {
  const rules = flagsIn(resultRules.shape, flags);
  const results = Object.keys(rules).length > 0 ? rules : undefined;
  const input = { corpus: flags.corpus, urls, results, ...flagsIn(ownOptions, flags) };
  const { report } = await withClient(flags, (client) =>
    client.runJob<{ report: CrawlReport }>('crawl', input, 'Crawling', FIELDS),
  );
  if (flags.json) return printJson(report);

  const { pages, added, updated, unchanged, failed } = report;
  for (const { message } of report.failures) console.error(printable(message));
  console.log(
    `Crawled ${pages} address(es) into ${quote(flags.corpus)}: ` +
      `${added} added, ${updated} updated, ${unchanged} unchanged, ${failed} failed.`,
  );
  if (report.truncated) console.error('There was more to fetch. Raise --max-pages or --max-seconds.');
}

export default function (program: Command): void {
  const command = program
    .command('crawl <urls...>')
    .description('fetch feeds or sites into a corpus')
    .requiredOption('--corpus <name>', 'the corpus, which is created if need be')
    .action(crawl);
  for (const [name, option] of Object.entries({ ...ownOptions, ...resultRules.shape })) {
    const flag = flagOf(name);
    const help = option.description!;
    const fallback = option.parse(undefined);
    if (typeof fallback === 'boolean') command.option(flag, help);
    else if (typeof fallback === 'number') command.option(`${flag} <number>`, help, number, fallback);
    else if (Array.isArray(fallback)) command.option(`${flag} <text...>`, help);
    else command.option(`${flag} <text>`, help);
  }
  withExamples(
    withClientOptions(command),
    'crawl https://example.org/feed.xml --corpus blog --full-text',
    'crawl https://example.org/ --corpus blog --max-pages 500 --exclude /tag/',
    `crawl 'https://example.org/search?q=tea' --corpus tea --title-selector h3 --snippet-selector .summary`,
  );
}
