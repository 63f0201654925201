#!/usr/bin/env node
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { importAll } from '../discovery.js';
import { LatentError, messageOf } from '../errors.js';

const { version, description } = createRequire(import.meta.url)('../../package.json') as Record<
  string,
  string
>;
const [FAILED, MISUSED] = [1, 2];

const program = new Command('latentql')
  .description(description)
  .version(version)
  .showHelpAfterError('Try --help.')
  .exitOverride();
// Each command has a file of its name. Loading the others too would take longer than a small fit.
const folder = new URL('./commands/', import.meta.url);
const named = readdirSync(folder).find((file) => file === `${process.argv[2]}.js`);
const commands = await importAll<{ default(program: Command): void }>(folder, named ?? '.js');
for (const command of commands) command.default(program);

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', () => process.exit());

const report = (error: unknown) =>
  console.error(`latentql: ${messageOf(error)}${error instanceof LatentError ? ` [${error.code}]` : ''}`);

process.on('uncaughtException', (error) => {
  if (error instanceof LatentError) report(error);
  else console.error(error);
  process.exit(FAILED);
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) report(error);
  process.exitCode = error instanceof CommanderError ? error.exitCode && MISUSED : FAILED;
}
