import type { Command } from 'commander';
import { untilStopped, withProcessOptions, type ProcessFlags } from '../lifetime.js';
import {
  appOptionsOf,
  commaSeparated,
  integer,
  setting,
  withAppOptions,
  withExamples,
  type AppFlags,
} from '../options.js';
import { launch } from '../servers.js';

interface Flags extends AppFlags, ProcessFlags {
  readonly origin?: string[];
  readonly demo?: boolean;
}

async function serve(flags: Flags): Promise<void> {
  const server = await launch({ ...appOptionsOf(flags), origins: flags.origin });
  const closed = untilStopped(flags).then((graceMs) => server.close(graceMs));
  try {
    if (flags.demo) {
      const { Demo } = await import('../../services/demo.js');
      await server.app.use(Demo).install();
    }
    console.log(`LatentQL is ready at ${server.url}`);
    await closed;
  } finally {
    await server.close();
  }
}

export default function (program: Command): void {
  const limit = (flags: string, description: string) => setting(flags, description).argParser(integer);
  const command = program
    .command('serve')
    .description('run the server')
    .addOption(
      setting('--port <number>', 'the port to listen on; 0 picks a free one')
        .default(4000)
        .argParser(integer),
    )
    .option('--demo', 'add a corpus of speeches and a model from each built-in plugin')
    .action(serve);
  withProcessOptions(command, { jobs: 2, logLevel: 'warn' })
    .optionsGroup('Access and limits:')
    .addOption(
      setting('--origin <url>', "let this site's pages call the server; may be repeated").argParser(
        commaSeparated,
      ),
    )
    .addOption(limit('--rate-limit <count>', 'requests a second for each key (default: 10000)'))
    .addOption(limit('--max-body-megabytes <size>', 'the size of a GraphQL request or answer (default: 64)'))
    .addOption(limit('--max-queued-jobs <count>', 'unfinished jobs (default: 10000)'));
  withExamples(
    withAppOptions(command),
    'serve --demo',
    'serve --port 8080 --plugin ./nmf.js',
    'serve --database-url postgres://db/latentql --host 0.0.0.0 --jobs 0',
  );
}
