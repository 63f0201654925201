import type { Command } from 'commander';
import { appOptionsOf, integer, setting, withAppOptions, withExamples, type AppFlags } from '../options.js';

interface Flags extends AppFlags {
  readonly host: string;
  readonly port: number;
  readonly demo?: boolean;
}

async function serve(flags: Flags): Promise<void> {
  const { startServer } = await import('../../server/server.js');
  const server = await startServer(appOptionsOf(flags));
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  try {
    if (flags.demo) {
      const { Demo } = await import('../../services/demo.js');
      await server.app.use(Demo).install();
    }
    console.log(`LatentQL is ready at ${server.url}`);
    await stopped;
  } finally {
    await server.close();
  }
}

export default function (program: Command): void {
  const command = program
    .command('serve')
    .description('run the server')
    .addOption(
      setting('--port <number>', 'the port to listen on; 0 picks a free one')
        .default(4000)
        .argParser(integer),
    )
    .addOption(setting('--host <address>', 'the address to listen on').default('127.0.0.1'))
    .option('--demo', 'add a corpus of speeches and a model from each built-in plugin')
    .action(serve);
  withExamples(withAppOptions(command), 'serve --demo', 'serve --port 8080 --plugin ./nmf.js');
}
