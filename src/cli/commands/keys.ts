import type { Command } from 'commander';
import type { KeyListing } from '../../services/access/keys.js';
import { withClient } from '../client.js';
import { withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson, printTable } from '../output.js';

/** Sends one request, and prints its answer as JSON or by `show`. */
async function ask<Answer>(
  flags: ClientFlags,
  path: string,
  body: object | undefined,
  show: (answer: Answer) => void,
) {
  const answer = await withClient({ ...flags, jobs: 0 }, async (client) =>
    client.read<Answer>(await (body ? client.sendJson(path, body) : client.send(path))),
  );
  (flags.json ? printJson : show)(answer);
}

const create = (name: string, flags: ClientFlags & { write?: boolean }) =>
  ask<{ key: string }>(flags, 'keys', { name, role: flags.write ? 'write' : 'read' }, ({ key }) => {
    console.error(
      `This ${flags.write ? 'read-write' : 'read-only'} key is shown only once. Every request now needs a key.`,
    );
    console.log(key);
  });

const list = (flags: ClientFlags) =>
  ask<{ keys: KeyListing[] }>(flags, 'keys', undefined, ({ keys }) =>
    printTable(
      ['name', 'role', 'created', 'revoked'],
      keys.map(({ name, role, createdAt, revokedAt }) => [name, role, createdAt, revokedAt]),
    ),
  );

const revoke = (name: string, flags: ClientFlags) =>
  ask(flags, 'keys/revoke', { name }, () => console.log(`Revoked "${name}".`));

const reset = (flags: ClientFlags) =>
  ask(flags, 'keys/reset', {}, () =>
    console.log('All keys are gone. A server on loopback now asks for none.'),
  );

export default function (program: Command): void {
  const keys = program.command('keys').description('create, list and revoke API keys');
  const add = (usage: string, description: string) =>
    withClientOptions(keys.command(usage).description(description));
  add('create <name>', 'create a key and print it')
    .option('--write', 'let it change data, not only read')
    .action(create);
  add('list', 'list the keys, without their secrets').action(list);
  add('revoke <name>', 'stop a key from working').action(revoke);
  add('reset', 'delete all keys, so that a server on loopback asks for none').action(reset);
  withExamples(keys, 'keys create dashboard', 'keys create pipeline --write', 'keys revoke dashboard');
}
