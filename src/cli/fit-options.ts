import { InvalidArgumentError, type Command } from 'commander';
import { encoderName } from '../encoders/names.js';
import { integer, json, pick, repeated, type ClientFlags } from './options.js';

/** The flags that `fit` and `refit` share. */
export interface FitFlags extends ClientFlags {
  readonly corpus: string;
  readonly name?: string;
  readonly topics?: number;
  readonly seed?: number;
  readonly options?: object;
  readonly pipeline?: object;
  readonly stopping?: object;
  readonly seedTopic?: { words: string[] }[];
  readonly filter?: object;
  readonly ofTopic?: { model: string; index: number };
  readonly sample?: number;
  readonly passageWords?: number;
  readonly keepCopies?: boolean;
  readonly keepBoilerplate?: boolean;
}

export const wordList = (text: string): string[] => text.split(/[,，]/);

function topicOfModel(text: string): FitFlags['ofTopic'] {
  const [, model, index] = /^(.+):(\d+)$/.exec(text) ?? [];
  if (!model) throw new InvalidArgumentError('Expected a model and the index of a topic, such as themes:3.');
  return { model, index: Number(index) };
}

export function withFitOptions(command: Command): Command {
  const seeds = repeated((text) => [{ words: wordList(text) }]);
  return command
    .option('--seed <number>', 'the random seed', integer)
    .option('--options <json>', "the plugin's other options", json)
    .option('--pipeline <json>', 'a PipelineInput', json)
    .option('--stopping <json>', 'a StoppingInput', json)
    .option(
      '--seed-topic <words>',
      'steer the next topic by words, with commas between; may be repeated',
      seeds,
    )
    .option('--filter <json>', 'fit on the documents that meet a DocumentFilter', json)
    .option('--of-topic <model:index>', "fit on the documents that a model's topic leads", topicOfModel)
    .option('--sample <count>', 'fit on this many documents, and fold in the rest', integer)
    .option(
      '--passage-words <count>',
      'cut documents into passages of this length; 0 keeps them whole',
      integer,
    )
    .option('--keep-copies', 'let every copy of a document shape the fit')
    .option('--keep-boilerplate', 'also read repeated footers and signatures');
}

/** The part of the input that those flags give, but for the plugin's options. */
export function fitInputOf(flags: FitFlags): object {
  const same = pick(flags, 'corpus', 'name', 'pipeline', 'stopping', 'filter', 'ofTopic');
  const preparation = pick(flags, 'passageWords', 'keepCopies', 'keepBoilerplate');
  // The flag that loads an encoder also chooses it.
  const encoder = flags.encoder && encoderName(flags.encoder.at(-1)!);
  return { ...same, ...preparation, encoder, seedTopics: flags.seedTopic, sampleSize: flags.sample };
}
