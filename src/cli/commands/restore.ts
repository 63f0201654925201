import { open } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Restored } from '../../services/backups/restore.js';
import { withClient } from '../client.js';
import { withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson } from '../output.js';

async function restore(file: string, flags: ClientFlags): Promise<void> {
  const archive = (await open(file)).createReadStream();
  const restored = await withClient({ ...flags, jobs: 0 }, async (client) =>
    client.read<Restored>(await client.send('restore', archive)),
  ).finally(() => archive.destroy());
  if (flags.json) printJson(restored);
  else
    console.log(
      `Restored ${restored.corpora} corpora, ${restored.documents} documents and ${restored.jobs} jobs.`,
    );
}

export default function (program: Command): void {
  const command = program
    .command('restore <file>')
    .description('read a backup into an empty database of either kind')
    .action(restore);
  withExamples(
    withClientOptions(command),
    'restore monday.latentql.gz --data-dir restored',
    'restore monday.latentql.gz --database-url postgres://db/latentql',
  );
}
