import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import { withClient } from '../client.js';
import { modelPath } from '../model-options.js';
import { withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson } from '../output.js';

function importModel(file: string, flags: ClientFlags & { corpus: string; model: string }): Promise<void> {
  return withClient(flags, async (client) => {
    const headers = { 'content-type': 'application/octet-stream' };
    const response = await client.send(modelPath(flags), createReadStream(file), headers);
    const model = await client.read<{ name: string; plugin: string; topicCount: number }>(response);
    if (flags.json) printJson(model);
    else console.log(`Added "${model.name}", with ${model.topicCount} topics by ${model.plugin}.`);
  });
}

export default function (program: Command): void {
  const command = program
    .command('import-model <file>')
    .description('add a model file that was exported, or saved by the library')
    .requiredOption('--corpus <name>', 'the corpus to add it to, which is created if need be')
    .requiredOption('--model <name>', 'its name there')
    .action(importModel);
  withExamples(withClientOptions(command), 'import-model news.latentql --corpus news --model lda');
}
