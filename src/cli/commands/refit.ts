import type { Command } from 'commander';
import { fitInputOf, withFitOptions, wordList, type FitFlags } from '../fit-options.js';
import { makeModel } from '../fitted-model.js';
import { integer, withClientOptions, withExamples } from '../options.js';

interface Flags extends FitFlags {
  readonly model: string;
  readonly algorithm?: string;
  readonly addStopWords?: string[];
  readonly warmStart?: boolean;
}

function refit(flags: Flags, command: Command): Promise<void> {
  const { model, algorithm, options, topics, seed, addStopWords, warmStart } = flags;
  if (options && !algorithm) command.error('error: --options needs the --algorithm that they are for');
  return makeModel(flags, 'refitModel', {
    ...fitInputOf(flags),
    ...{ model, topics, seed, addStopWords, warmStart },
    algorithm: algorithm && { [algorithm]: options ?? {} },
  });
}

export default function (program: Command): void {
  const command = program
    .command('refit')
    .description('fit a model again, but for what you change')
    .requiredOption('--corpus <name>', 'the corpus to fit')
    .requiredOption('--model <name>', 'the older model')
    .option('--name <name>', "the new model's name (default: it takes over the older one's)")
    .option('--add-stop-words <words>', 'more stop words, with commas between', wordList)
    .option('--topics <count>', 'another number of topics', integer)
    .option('--algorithm <plugin>', 'another plugin, or the same with other --options')
    .option('--warm-start', "start from the older model's topics, and keep their numbers")
    .action(refit);
  withExamples(
    withClientOptions(withFitOptions(command)),
    'refit --corpus news --model lda --add-stop-words said,reuters,mr',
    'refit --corpus news --model lda --name lda-30 --topics 30',
  );
}
