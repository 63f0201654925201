import type { Command } from 'commander';
import { fitInputOf, withFitOptions, type FitFlags } from '../fit-options.js';
import { makeModel } from '../fitted-model.js';
import { integer, withClientOptions, withExamples } from '../options.js';

interface Flags extends FitFlags {
  readonly algorithm: string;
  readonly warmStart?: string;
}

function fit(flags: Flags): Promise<void> {
  const { algorithm, topics, seed, options, warmStart } = flags;
  return makeModel(flags, 'fitModel', {
    ...fitInputOf(flags),
    algorithm: { [algorithm]: { topics, seed, ...options } },
    warmStart,
  });
}

export default function (program: Command): void {
  const command = program
    .command('fit')
    .description('fit a model and print its topics')
    .requiredOption('--corpus <name>', 'the corpus to fit')
    .option('--algorithm <plugin>', 'lda, clusters, plsa, lsa or a loaded plugin', 'lda')
    .option('--topics <count>', 'how many topics (default: chosen for the corpus)', integer)
    .option('--name <name>', "the model's name (default: the plugin's)")
    .option(
      '--warm-start <model>',
      'start from an older model, and keep its pipeline, topic numbers and labels',
    )
    .action(fit);
  withExamples(
    withClientOptions(withFitOptions(command)),
    'fit --corpus news --algorithm lda --topics 20',
    'fit --corpus news --topics 20 --seed-topic tax,budget --seed-topic school,teacher',
    'fit --corpus news --name health --of-topic lda:3 --topics 5',
    `fit --corpus news --algorithm plsa --stopping '{"rule": "COST_PERFORMANCE"}'`,
  );
}
