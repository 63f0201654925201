import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { livingClaims } from '#dist/storage/embedded/claims';
import { visitServer } from '#dist/cli/servers';
import { clientOf, emptyDatabase } from '../support/server.js';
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
  // What it might still print must not land in a file of the database.
  if (process.platform === 'linux') expect(readlinkSync(`/proc/${first.pid}/fd/1`)).toBe('/dev/null');
  await visit.end();
  expect(await exited).toEqual([0, null]);
  expect(await livingClaims(options.dataDir)).toEqual([]);
  remove();
});

(existsSync('/dev/full') ? test : test.skip)('output that cannot be written fails the command', async () => {
  const command = spawn(process.execPath, [MAIN, 'query', '--help'], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  });
  const [message, [code]] = await Promise.all([text(command.stderr), once(command, 'exit')]);
  expect([code, message]).toEqual([1, expect.stringContaining('ENOSPC')]);
});
