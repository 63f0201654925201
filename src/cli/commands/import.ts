import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { withClient } from '../client.js';
import { withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson } from '../output.js';

function importFiles(files: string[], flags: ClientFlags & { corpus: string }): Promise<void> {
  return withClient(flags, async (client) => {
    for (const file of files) {
      const path = `corpora/${encodeURIComponent(flags.corpus)}/documents?filename=${encodeURIComponent(basename(file))}`;
      printJson(await client.read(await client.send(path, createReadStream(file))));
    }
  });
}

export default function (program: Command): void {
  const command = program
    .command('import <files...>')
    .description('import files into a corpus')
    .requiredOption('--corpus <name>', 'the corpus')
    .action(importFiles);
  withExamples(withClientOptions(command), 'import posts.jsonl --corpus posts');
}
