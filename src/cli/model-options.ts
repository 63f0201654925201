/** The options of the commands that ask about a fitted model. */
import { Option, type Command } from 'commander';
import { pick, repeated, withClientOptions, type ClientFlags } from './options.js';

export interface ModelFlags extends ClientFlags {
  readonly corpus: string;
  readonly model: string;
}

export const withModelOptions = (command: Command): Command =>
  withClientOptions(
    command.requiredOption('--corpus <name>', 'the corpus').requiredOption('--model <name>', 'the model'),
  );

export interface EffectFlags {
  readonly of?: string;
  readonly control?: string[];
  readonly clusterBy?: string;
  readonly reference?: string;
}

/** The options of `effects` that those flags give. */
export const effectOptionsOf = (flags: EffectFlags) => ({
  ...pick(flags, 'of', 'clusterBy', 'reference'),
  controls: flags.control,
});

export const withEffectOptions = (command: Command, required: boolean): Command =>
  command
    .addOption(
      new Option(
        '--of <field>',
        'the field whose effects to test: metadata, tag, date or smooth(date)',
      ).makeOptionMandatory(required),
    )
    .option(
      '--control <field>',
      'a field to hold equal; may be repeated',
      repeated((field) => [field]),
    )
    .option('--cluster-by <field>', 'a field within which documents are not independent, such as the author')
    .option('--reference <level>', 'the level that the others are compared with (default: the commonest)');

/** Where a model's files are, beside /graphql. */
export const modelPath = ({ corpus, model }: { corpus: string; model: string }): string =>
  `corpora/${encodeURIComponent(corpus)}/models/${encodeURIComponent(model)}`;
