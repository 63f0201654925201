import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { livingClaims } from '#dist/storage/embedded/claims';
import { visitServer } from '#dist/cli/servers';
import { clientOf, emptyDatabase, scratchFolder } from '../support/server.js';
import { until } from './processes.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

test("a command's temporary server lasts until a second command has finished with it", async () => {
  const { options, flags, remove } = await emptyDatabase({ embedded: true });
  const first = spawn(process.execPath, [MAIN, 'import', '--corpus', 'notes', '--format', 'lines', ...flags]);
  const exited = once(first, 'exit');
  await until(async () => (await livingClaims(options.dataDir))[0]?.claimant.url);
  const visit = await visitServer(options);
  first.stdin.end('One line\nAnother line\n');
  // Its output ends, so that a pipe into the second command would.
  expect(await text(first.stdout)).toContain('2 added');
  const second = clientOf(() => visit.url, { authorization: `Bearer ${visit.key}` });
  expect(await second.add('notes', ['A third'])).toMatchObject({ added: 1 });
  await visit.end();
  expect(await exited).toEqual([0, null]);
  expect(await livingClaims(options.dataDir)).toEqual([]);
  remove();
});

test("what a command prints after closing its output stays out of a file that took the output's place", () => {
  const directory = scratchFolder();
  const file = join(directory, 'table');
  const script = `
    import { closeSync, openSync } from 'node:fs';
    import { Worker } from 'node:worker_threads';
    import { closeOutput } from '${new URL('../../dist/cli/output.js', import.meta.url)}';
    console.log('early');
    closeOutput();
    closeSync(1);
    process.stderr.write(String(openSync(process.argv[1], 'w')));
    console.log('late');
    new Worker('console.log("from a thread")', { eval: true });`;
  const ran = spawnSync(process.execPath, ['--input-type=module', '-e', script, file], { encoding: 'utf8' });
  expect(ran).toMatchObject({ status: 0, stdout: 'early\n', stderr: '1' });
  expect(readFileSync(file, 'utf8')).toBe('');
  rmSync(directory, { recursive: true });
});

(existsSync('/dev/full') ? test : test.skip)('output that cannot be written fails the command', async () => {
  const command = spawn(process.execPath, [MAIN, 'query', '--help'], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  });
  const [message, [code]] = await Promise.all([text(command.stderr), once(command, 'exit')]);
  expect([code, message]).toEqual([1, expect.stringContaining('ENOSPC')]);
});
