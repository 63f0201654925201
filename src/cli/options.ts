import { delimiter } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { attempt } from '../attempt.js';
import type { AppOptions } from '../services/settings.js';

/** An option that can also come from the environment: `--data-dir` from LATENTQL_DATA_DIR. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`LATENTQL_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

/** A flag whose variable counts only if it is 1 or true. Commander would take any value, even "false", for yes. */
function toggle(flag: string, description: string): Option {
  const variable = setting(flag, description).envVar!;
  const option = new Option(flag, `${description} (env: ${variable})`);
  return /^(1|true)$/i.test(process.env[variable] ?? '') ? option.default(true) : option;
}

export function integer(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function json(text: string): Record<string, unknown> {
  const value: unknown = attempt(() => JSON.parse(text));
  if (value?.constructor === Object) return value as Record<string, unknown>;
  throw new InvalidArgumentError('It must be a JSON object.');
}

export interface AppFlags extends Omit<AppOptions, 'plugins' | 'encoders'> {
  readonly dataDir: string;
  readonly plugin?: string[];
  readonly encoder?: string[];
}

export const appOptionsOf = <Flags extends AppFlags>({ plugin, encoder, ...flags }: Flags) => ({
  ...flags,
  plugins: plugin,
  encoders: encoder,
});

/** The options of every command that may open the database. */
export function withAppOptions(command: Command): Command {
  const files = repeated((text) => text.split(delimiter));
  return command
    .optionsGroup('Database and workers:')
    .addOption(setting('--data-dir <path>', 'where the embedded database lives').default('.latentql'))
    .addOption(setting('--database-url <url>', 'use this PostgreSQL database instead'))
    .addOption(setting('--plugin <file>', 'load a plugin; may be repeated').argParser(files))
    .addOption(
      setting(
        '--encoder <name>',
        'load an encoder by its hub name, folder or MODEL@URL; may be repeated',
      ).argParser(commaSeparated),
    )
    .addOption(setting('--threads <count>', 'threads for one job (default: the cores)').argParser(integer))
    .addOption(toggle('--allow-private-addresses', 'let crawls reach loopback and private networks'))
    .optionsGroup('Options:');
}

export interface ClientFlags extends AppFlags {
  readonly url?: string;
  readonly key?: string;
  readonly json?: boolean;
}

/** The options of every command that talks to a server, or starts one for itself. */
export function withClientOptions(command: Command): Command {
  return withAppOptions(command)
    .addOption(
      setting('--url <url>', 'talk to this server (default: the one that has the data directory open)'),
    )
    .addOption(setting('--key <key>', 'the API key for --url'))
    .option('--json', 'print JSON');
}

export function withExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((example) => `  latentql ${example}`).join('\n')}`,
  );
}

/** Collects what `parse` makes of each use of a flag. */
export const repeated =
  <Item>(parse: (text: string) => Item[]) =>
  (text: string, earlier: Item[] = []) => [...earlier, ...parse(text)];

export const commaSeparated = repeated((text) => text.split(','));

/** The flags that are named like the options of a zod `shape`. */
export const flagsIn = (shape: object, flags: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(flags).filter(([name]) => name in shape));

/** The flags of these names. */
export const pick = <Flags>(flags: Flags, ...names: (keyof Flags)[]): object =>
  Object.fromEntries(names.map((name) => [name, flags[name]]));
