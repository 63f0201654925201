import type { Command } from 'commander';
import { withClient } from '../client.js';
import { withModelOptions, type ModelFlags } from '../model-options.js';
import { withExamples } from '../options.js';
import { printJson, printTable } from '../output.js';

interface Subject {
  readonly documentCount: number;
  readonly terms: readonly { readonly term: string }[];
}

const EMERGING = `query ($corpus: String!, $model: String!) {
  corpus(name: $corpus) { model(name: $model) { emergingTopics { documentCount terms { term } } } } }`;

function showEmerging(flags: ModelFlags & { extend?: boolean }): Promise<void> {
  const { corpus, model } = flags;
  return withClient(flags, async (client) => {
    const answer = await client.query<{ corpus: { model: { emergingTopics: Subject[] } } }>(EMERGING, {
      corpus,
      model,
    });
    const { emergingTopics } = answer.corpus.model;
    const extended = flags.extend
      ? await client.runJob<{ name: string }>(
          'extendModel',
          { corpus, model },
          `Extending ${model}`,
          '... on Model { id name }',
        )
      : undefined;
    if (flags.json) return printJson({ emergingTopics, extended });
    const rows = emergingTopics.map(({ documentCount, terms }) => [
      documentCount,
      terms.map(({ term }) => term).join(' '),
    ]);
    if (rows.length > 0) printTable(['documents', 'terms'], rows);
    else console.log('The documents added since the fit have no new subject.');
    if (extended)
      console.log(
        `${extended.name} is up to date${rows.length > 0 ? ', with these as its last topics' : ''}.`,
      );
  });
}

export default function (program: Command): void {
  const command = program
    .command('emerging')
    .description('list the subjects that are new since a fit, and add them to the model')
    .option('--extend', 'bring the model up to date with the new documents and subjects')
    .action(showEmerging);
  withExamples(withModelOptions(command), 'emerging --corpus news --model lda --extend');
}
