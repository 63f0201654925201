import { withClient } from './client.js';
import type { ClientFlags } from './options.js';
import { printable, printJson, printTable } from './output.js';

interface FittedModel {
  readonly name: string;
  readonly report: {
    documentCount: number;
    termCount: number;
    warnings: { message: string }[];
    notes: { message: string }[];
  };
  readonly trace: { stoppedBy: string };
  readonly topics: {
    index: number;
    label: string;
    automaticLabel: string;
    strength: number;
    terms: { term: string }[];
  }[];
}

const FIELDS = `... on Model {
  id name plugin status topicCount
  report { documentCount emptyDocumentCount termCount tokenCount warnings { code message } notes { code message } }
  trace { stoppedBy }
  topics { index label automaticLabel strength terms(first: 8) { term weight } }
}`;

/** Sends a mutation that makes a model, waits for it, and prints its topics and its report. */
export async function makeModel(
  flags: ClientFlags,
  mutation: 'fitModel' | 'refitModel' | 'editTopics',
  input: object,
): Promise<void> {
  const editing = mutation === 'editTopics';
  const model = await withClient(flags, (client) =>
    client.runJob<FittedModel>(mutation, input, editing ? 'Editing' : 'Fitting', FIELDS),
  );
  if (flags.json) return printJson(model);

  const { name, topics, report, trace } = model;
  const named = topics.some(({ label, automaticLabel }) => label !== automaticLabel);
  const rows = topics.map(({ index, label, automaticLabel, strength, terms }) => [
    index,
    strength.toPrecision(3),
    ...(named ? [label === automaticLabel ? '' : label] : []),
    terms.map(({ term }) => term).join(' '),
  ]);
  printTable(['topic', 'strength', ...(named ? ['label'] : []), 'terms'], rows);
  if (editing) return console.log(`\nMade "${name}", with ${topics.length} topics.`);
  console.log(
    `\nFitted "${name}" on ${report.documentCount} documents and ${report.termCount} terms. Stopped by ${trace.stoppedBy}.`,
  );

  for (const { message } of report.notes) console.log(printable(message));
  for (const { message } of report.warnings) console.error(`Warning: ${printable(message)}`);
}
