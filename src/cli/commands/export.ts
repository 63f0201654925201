import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { withClient } from '../client.js';
import {
  effectOptionsOf,
  modelPath,
  withEffectOptions,
  withModelOptions,
  type EffectFlags,
  type ModelFlags,
} from '../model-options.js';
import { pick, withExamples } from '../options.js';
import { printJson, save } from '../output.js';

interface Flags extends ModelFlags, EffectFlags {
  readonly text?: boolean;
  readonly title?: string;
  readonly examples?: string;
  readonly output?: string;
  readonly first?: string;
  readonly ranking?: string;
  readonly lambda?: string;
}

function exportFile(file: string, flags: Flags): Promise<void> {
  const { output } = flags;
  const own = pick(flags, 'first', 'ranking', 'lambda', 'text', 'title', 'examples');
  const given = Object.entries({ ...own, ...effectOptionsOf(flags) });
  const query = given.flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, String(value)]),
  );
  const path = `${modelPath(flags)}/${encodeURIComponent(file)}?${new URLSearchParams(query as [string, string][])}`;
  return withClient(flags, async (client) => {
    const response = await client.send(path);
    if (response.statusCode !== 200) await client.read(response);
    else if (output === undefined) await pipeline(response, process.stdout, { end: false });
    else {
      const bytes = await save(response, output);
      if (flags.json) printJson({ file: output, bytes });
      else console.log(`Wrote ${bytes} bytes to ${output}.`);
    }
  });
}

export default function (program: Command): void {
  const command = program
    .command('export')
    .description('write a report, a table of the documents and their topics, or the model itself')
    .argument(
      '<what>',
      'report.html; documents.csv, .xlsx, .parquet or .jsonl; topics, mixtures, scores or vocabulary with .csv or .jsonl; matrix.mtx; ldavis.json; model.latentql',
    )
    .option('--output <file>', 'where to write it (default: standard output)')
    .option('--first <count>', 'for topics: how many terms of each (default: 20)')
    .option('--ranking <name>', 'for topics: PROBABILITY (default), RELEVANCE, LIFT or FREX')
    .option('--lambda <number>', 'for topics: the λ of RELEVANCE')
    .option('--text', 'for documents: add their text')
    .option('--title <text>', 'for the report: its title')
    .option('--examples <count>', 'for the report: how many of each topic (default: 2)')
    .action(exportFile);
  withExamples(
    withEffectOptions(withModelOptions(command), false),
    'export report.html --corpus speeches --model lda --of tag --cluster-by president --output report.html',
    'export documents.xlsx --corpus news --model lda --text --output news.xlsx',
    'export topics.csv --corpus news --model lda --ranking FREX',
    'export model.latentql --corpus news --model lda --output news.latentql',
  );
}
