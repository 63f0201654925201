import type { Command } from 'commander';
import type { Effect as FoundEffect } from '../../analytics/effects/effects.js';
import { withClient } from '../client.js';
import {
  effectOptionsOf,
  withEffectOptions,
  withModelOptions,
  type EffectFlags,
  type ModelFlags,
} from '../model-options.js';
import { json, pick, withExamples } from '../options.js';
import { printJson, printTable } from '../output.js';

type Effect = Omit<FoundEffect, 'topic'> & { readonly topic: { index: number; label: string } };

const EFFECTS = `query ($corpus: String!, $model: String!, $of: String!, $controls: [String!], $clusterBy: String, $reference: String, $filter: DocumentFilter) {
  corpus(name: $corpus) { model(name: $model) {
    effects(of: $of, controls: $controls, clusterBy: $clusterBy, reference: $reference, filter: $filter) {
      topic { index label } level reference estimate standardError degreesOfFreedom low high pValue adjustedPValue
      documentCount missingCount clusterCount
    } } } }`;

const points = (share: number | null) => (share === null ? '' : Number((100 * share).toPrecision(3)));

function print(effects: readonly Effect[]): void {
  printTable(
    ['level', 'against', 'points', 'low', 'high', 'adjusted p', 'topic'],
    effects.map(({ topic, level, reference, estimate, low, high, adjustedPValue }) => [
      level,
      reference,
      ...[estimate, low, high].map(points),
      adjustedPValue?.toFixed(4) ?? 'untestable',
      `${topic.index} ${topic.label}`,
    ]),
  );
  const [{ documentCount, missingCount, clusterCount }] = effects;
  const errors = clusterCount ? `in ${clusterCount} clusters` : 'taken as independent (see --cluster-by)';
  console.log(
    `\nPercentage points, from ${documentCount} documents ${errors}. ${missingCount} were left out for a missing value.`,
  );
}

function showEffects(flags: ModelFlags & EffectFlags & { filter?: object }): Promise<void> {
  const variables = { ...pick(flags, 'corpus', 'model', 'filter'), ...effectOptionsOf(flags) };
  return withClient(flags, async (client) => {
    const answer = await client.query<{ corpus: { model: { effects: Effect[] } } }>(EFFECTS, variables);
    (flags.json ? printJson : print)(answer.corpus.model.effects);
  });
}

export default function (program: Command): void {
  const command = program
    .command('effects')
    .description("test how each topic's share changes with a field of the documents")
    .action(showEffects);
  withEffectOptions(withModelOptions(command), true).option(
    '--filter <json>',
    'use only these documents: a DocumentFilter',
    json,
  );
  withExamples(
    command,
    'effects --corpus speeches --model lda --of tag --control date --cluster-by president',
    "effects --corpus reviews --model lda --of 'category(rating)' --reference 5",
  );
}
