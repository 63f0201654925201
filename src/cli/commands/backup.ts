import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { LatentError, messageOf } from '../../errors.js';
import { withClient, type Client } from '../client.js';
import { withClientOptions, withExamples, type ClientFlags } from '../options.js';
import { printJson, save } from '../output.js';

async function download(client: Client, file: string): Promise<number> {
  const response = await client.send('backup');
  if (response.statusCode !== 200) await client.read(response);
  return save(response, file, 0o600).catch((error: unknown) => {
    throw new Error(`No backup was written to ${file}: ${messageOf(error)}.`, { cause: error });
  });
}

async function backup(file: string, flags: ClientFlags): Promise<void> {
  // Other commands would create the directory. An empty backup could then replace a good one.
  if (!flags.url && !flags.databaseUrl && !existsSync(join(flags.dataDir, 'database')))
    throw new LatentError(
      'NOT_FOUND',
      `There is no data in ${flags.dataDir}. Give --data-dir, --database-url or --url.`,
    );
  const bytes = await withClient({ ...flags, jobs: 0 }, (client) => download(client, file));

  if (flags.json) printJson({ file, bytes });
  else console.log(`Wrote ${file}, ${(bytes / 2 ** 20).toFixed(1)} MB.`);
}

export default function (program: Command): void {
  const command = program
    .command('backup <file>')
    .description('write everything to one archive; the server may be running')
    .action(backup);
  withExamples(withClientOptions(command), 'backup monday.latentql.gz');
}
