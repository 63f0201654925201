import type { Command } from 'commander';
import { withAppOptions, withExamples, type AppFlags } from '../options.js';
import { visitServer } from '../servers.js';

/** Input also ends when the calling program dies, so no server outlives its user. */
function untilDismissed(): Promise<unknown> {
  return new Promise((resolve) => {
    process.stdin.once('data', resolve).once('end', resolve);
    process.once('SIGINT', resolve).once('SIGTERM', resolve);
  });
}

async function connect(flags: AppFlags): Promise<void> {
  const { url, key, end } = await visitServer(flags);
  const dismissed = untilDismissed();
  console.log(JSON.stringify({ url, key }));
  await dismissed;
  process.stdin.destroy();
  await end();
}

export default function (program: Command): void {
  const command = program
    .command('connect')
    .summary("lend the data directory's server to another program")
    .description(
      'Find the server that has the data directory open, or start one, and print its "url" and "key" as a line of JSON. ' +
        'They are good until standard input ends or has a line. A server that was started stops once nobody uses it.',
    )
    .action(connect);
  withExamples(withAppOptions(command), 'connect --data-dir study');
}
