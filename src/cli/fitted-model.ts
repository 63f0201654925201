import { withClient } from './client.js';
import type { ClientFlags } from './options.js';
import { printJson, printTable } from './output.js';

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

const SHOW = `query ($id: ID!) { node(id: $id) { ... on Model {
  id name plugin status topicCount
  report { documentCount emptyDocumentCount termCount tokenCount warnings { code message } notes { code message } }
  trace { stoppedBy }
  topics { index label automaticLabel strength terms(first: 8) { term weight } }
} } }`;

const inputTypes = {
  fitModel: 'FitModelInput',
  refitModel: 'RefitModelInput',
  editTopics: 'EditTopicsInput',
};

/** Sends a mutation that makes a model, waits for it, and prints its topics and its report. */
export async function makeModel(
  flags: ClientFlags,
  mutation: keyof typeof inputTypes,
  input: object,
): Promise<void> {
  const editing = mutation === 'editTopics';
  const model = await withClient(flags, async (client) => {
    const request = `mutation ($input: ${inputTypes[mutation]}!) { made: ${mutation}(input: $input) { id } }`;
    const { id } = (await client.query<{ made: { id: string } }>(request, { input })).made;
    await client.follow(id, editing ? 'Editing' : 'Fitting');
    return (await client.query<{ node: FittedModel }>(SHOW, { id })).node;
  });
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
  // A message may quote a document, which must not steer the terminal.
  const plain = (message: string) => message.replace(/\p{Cc}/gu, ' ');
  for (const { message } of report.notes) console.log(plain(message));
  for (const { message } of report.warnings) console.error(`Warning: ${plain(message)}`);
}
