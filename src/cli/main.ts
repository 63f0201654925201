#!/usr/bin/env node
import { readdirSync } from 'node:fs';
import module from 'node:module';
import { Command, CommanderError } from 'commander';
import { importAll } from '../discovery.js';
import { LatentError, messageOf } from '../errors.js';
import { endOutput } from './output.js';

const { version, description } = module.createRequire(import.meta.url)('../../package.json') as Record<
  string,
  string
>;
// Otherwise graphql-js checks every value for a second copy of itself, which takes a tenth of a query's time.
process.env.NODE_ENV ??= 'production';
// From Node 22 on, a later start can skip compiling.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();

const FAILED = 1;
const MISUSED = 2;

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

const report = (error: unknown) =>
  console.error(`latentql: ${messageOf(error)}${error instanceof LatentError ? ` [${error.code}]` : ''}`);

let isOutputLost = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has had enough, such as `head`, is no error.
  if (!isOutputLost && error.code !== 'EPIPE') {
    report(`The output is incomplete: ${error.message}.`);
    process.exitCode = FAILED;
  }
  isOutputLost = true;
});

process.on('uncaughtException', (error) => {
  if (error instanceof LatentError) report(error);
  else console.error(error);
  process.exit(FAILED);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode ||= error.exitCode && MISUSED;
  else if (!isOutputLost) {
    report(error);
    process.exitCode = FAILED;
  }
}
endOutput();
