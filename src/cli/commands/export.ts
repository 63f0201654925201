import { randomUUID } from 'node:crypto';
import { createWriteStream, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { withClient } from '../client.js';
import { modelPath } from '../model-path.js';
import { withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson } from '../output.js';

interface Flags extends ClientFlags {
  readonly corpus: string;
  readonly model: string;
  readonly output?: string;
  readonly first?: string;
  readonly ranking?: string;
  readonly lambda?: string;
}

/** A file at `path` stays until the new one is whole. A pipe or device is written to directly. */
async function save(body: Readable, path: string): Promise<number> {
  const direct = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  const partial = `${path}.${randomUUID()}.part`;
  const file = createWriteStream(direct ? path : partial);
  try {
    await pipeline(body, file);
    if (!direct) await rename(partial, path);
    return file.bytesWritten;
  } finally {
    await rm(partial, { force: true });
  }
}

function exportFile(file: string, flags: Flags): Promise<void> {
  const { first, ranking, lambda, output } = flags;
  const given = Object.entries({ first, ranking, lambda }).filter(([, value]) => value !== undefined);
  const path = `${modelPath(flags)}/${encodeURIComponent(file)}?${new URLSearchParams(given as [string, string][])}`;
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
    .description("write a model's topics, mixtures, scores or matrix, or the model itself")
    .argument(
      '<what>',
      'topics, mixtures, scores or vocabulary with .csv or .jsonl; matrix.mtx; ldavis.json; model.latentql',
    )
    .requiredOption('--corpus <name>', 'the corpus')
    .requiredOption('--model <name>', 'the model')
    .option('--output <file>', 'where to write it (default: standard output)')
    .option('--first <count>', 'for topics: how many terms of each (default: 20)')
    .option('--ranking <name>', 'for topics: PROBABILITY (default), RELEVANCE, LIFT or FREX')
    .option('--lambda <number>', 'for topics: the λ of RELEVANCE')
    .action(exportFile);
  withExamples(
    withClientOptions(command),
    'export topics.csv --corpus news --model lda --ranking FREX',
    'export model.latentql --corpus news --model lda --output news.latentql',
  );
}
