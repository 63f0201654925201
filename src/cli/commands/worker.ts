import type { Command } from 'commander';
import { untilStopped, withProcessOptions, type ProcessFlags } from '../lifetime.js';
import { appOptionsOf, integer, setting, withAppOptions, withExamples, type AppFlags } from '../options.js';

async function work(flags: AppFlags & ProcessFlags, command: Command): Promise<void> {
  if (!flags.databaseUrl)
    command.error(
      'error: a worker needs --database-url, since only one process can open an embedded database',
    );
  if (flags.jobs === 0) command.error('error: a worker needs --jobs of at least 1');
  const { startWorker } = await import('../../server/worker-process.js');
  const worker = await startWorker(appOptionsOf(flags));
  const stopped = untilStopped(flags);
  console.log(`The LatentQL worker is ready${worker.url ? ` at ${worker.url}` : ''}`);
  await worker.close(await stopped);
}

export default function (program: Command): void {
  const command = program
    .command('worker')
    .description("take jobs from a PostgreSQL database's queue")
    .addOption(
      setting('--port <number>', 'serve /healthz, /readyz and /metrics on this port').argParser(integer),
    )
    .action(work);
  withExamples(
    withAppOptions(withProcessOptions(command, { jobs: 1, logLevel: 'info' })),
    'worker --database-url postgres://db/latentql --threads 8',
  );
}
