import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { withClient } from '../client.js';
import { json, withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson } from '../output.js';

interface Flags extends ClientFlags {
  readonly file?: string;
  readonly variables?: object;
  readonly operation?: string;
}

async function query(inline: string | undefined, flags: Flags, command: Command): Promise<void> {
  if ((inline === undefined) === (flags.file === undefined))
    command.error('error: give either a query or --file');
  const source = inline ?? (await (flags.file === '-' ? text(process.stdin) : readFile(flags.file!, 'utf8')));
  const answer = await withClient(flags, (client) =>
    client.execute(source, flags.variables, flags.operation),
  );
  printJson(answer);
  if (answer.errors) throw new Error(answer.errors[0].message);
}

export default function (program: Command): void {
  const command = program
    .command('query [query]')
    .description('run a GraphQL query or mutation and print the answer as JSON')
    .option('--file <path>', 'read the query from a file, or from standard input with -')
    .option('--variables <json>', 'its variables', json)
    .option('--operation <name>', 'which of several operations to run')
    .action(query);
  withExamples(
    withClientOptions(command),
    "query '{ corpora { nodes { name documentCount } } }'",
    `query --file explore.graphql --variables '{"term": "tax"}'`,
  );
}
