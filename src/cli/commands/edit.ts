import type { Command } from 'commander';
import { makeModel } from '../fitted-model.js';
import { integer, repeated, withClientOptions, withExamples, type ClientFlags } from '../options.js';

interface Flags extends ClientFlags {
  readonly corpus: string;
  readonly model: string;
  readonly name?: string;
  readonly merge?: number[][];
  readonly split?: { topic: number; into?: number }[];
  readonly drop?: number[];
  readonly reduceTo?: number;
}

function edit(flags: Flags): Promise<void> {
  const { corpus, model, name, merge, split, drop, reduceTo } = flags;
  return makeModel(flags, 'editTopics', { corpus, model, name, merge, split, drop, reduceTo });
}

const integers = (text: string) => text.split(',').map((part) => integer(part));

function splitOf(text: string) {
  const [topic, into] = text.split(/:(.*)/, 2).map((part) => integer(part));
  return [{ topic, into }];
}

export default function (program: Command): void {
  const command = program
    .command('edit')
    .description("merge, split or drop a model's topics, and print the new ones")
    .requiredOption('--corpus <name>', 'the corpus of the model')
    .requiredOption('--model <name>', 'the model to edit')
    .option('--name <name>', "the new model's name (default: it takes over the older one's)")
    .option(
      '--merge <topics>',
      'topics to make one, with commas between; may be repeated',
      repeated((text) => [integers(text)]),
    )
    .option(
      '--split <topic[:parts]>',
      'a topic to split, by default in two; may be repeated',
      repeated(splitOf),
    )
    .option('--drop <topics>', 'topics to leave out, with commas between', repeated(integers))
    .option('--reduce-to <count>', 'merge the nearest topics until this many are left', integer)
    .action(edit);
  withExamples(
    withClientOptions(command),
    'edit --corpus news --model lda --name edited --merge 0,3 --split 1 --drop 5',
    'edit --corpus news --model lda --name broad --reduce-to 8',
  );
}
