import type { Command } from 'commander';
import { withClient } from '../client.js';
import { integer, json, withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson, printTable } from '../output.js';

interface Flags extends ClientFlags {
  readonly corpus: string;
  readonly algorithm: string;
  readonly name?: string;
  readonly topics?: number;
  readonly seed?: number;
  readonly options?: object;
  readonly pipeline?: object;
  readonly stopping?: object;
  readonly seedTopic?: { words: string[] }[];
  readonly warmStart?: string;
}

interface FittedModel {
  readonly name: string;
  readonly report: { documentCount: number; termCount: number };
  readonly trace: { stoppedBy: string };
  readonly topics: { index: number; strength: number; terms: { term: string }[] }[];
}

const FIT = 'mutation ($input: FitModelInput!) { fitModel(input: $input) { id } }';
const SHOW = `query ($id: ID!) { node(id: $id) { ... on Model {
  id name plugin status topicCount
  report { documentCount emptyDocumentCount termCount tokenCount }
  trace { stoppedBy }
  topics { index label strength terms(first: 8) { term weight } }
} } }`;

async function fit(flags: Flags): Promise<void> {
  const { corpus, name, topics, seed, pipeline, stopping, seedTopic, warmStart } = flags;
  const input = {
    corpus,
    name,
    algorithm: { [flags.algorithm]: { topics, seed, ...flags.options } },
    pipeline,
    stopping,
    seedTopics: seedTopic,
    warmStart,
  };
  const model = await withClient(flags, async (client) => {
    const { id } = (await client.query<{ fitModel: { id: string } }>(FIT, { input })).fitModel;
    await client.follow(id, 'Fitting');
    return (await client.query<{ node: FittedModel }>(SHOW, { id })).node;
  });
  if (flags.json) return printJson(model);
  const rows = model.topics.map(({ index, strength, terms }) => [
    index,
    strength.toPrecision(3),
    terms.map(({ term }) => term).join(' '),
  ]);
  printTable(['topic', 'strength', 'terms'], rows);
  const { report, trace } = model;
  console.log(
    `\nFitted "${model.name}" on ${report.documentCount} documents and ${report.termCount} terms. Stopped by ${trace.stoppedBy}.`,
  );
}

export default function (program: Command): void {
  const seeds = (text: string, earlier: Flags['seedTopic'] = []) => [
    ...earlier,
    { words: text.split(/[,，]/) },
  ];
  const command = program
    .command('fit')
    .description('fit a model and print its topics')
    .requiredOption('--corpus <name>', 'the corpus to fit')
    .option('--algorithm <plugin>', 'lsa, plsa, lda or a loaded plugin', 'lda')
    .option('--topics <count>', 'how many topics (default: chosen for the corpus)', integer)
    .option('--name <name>', "the model's name (default: the plugin's)")
    .option('--seed <number>', 'the random seed', integer)
    .option('--options <json>', "the plugin's other options", json)
    .option('--pipeline <json>', 'a PipelineInput', json)
    .option('--stopping <json>', 'a StoppingInput', json)
    .option(
      '--seed-topic <words>',
      'steer the next topic by words, with commas between; may be repeated',
      seeds,
    )
    .option('--warm-start <model>', 'start from an older model, and keep its topic numbers and labels')
    .action(fit);
  withExamples(
    withClientOptions(command),
    'fit --corpus news --algorithm lda --topics 20',
    'fit --corpus news --topics 20 --seed-topic tax,budget --seed-topic school,teacher',
    `fit --corpus news --algorithm plsa --stopping '{"rule": "COST_PERFORMANCE"}'`,
  );
}
