import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { killAll } from '../../test/ops/processes.js';
import { emptyDatabase } from '../../test/support/server.js';
import createTemplate from '../../test/support/template.js';

const { values } = parseArgs({
  options: { full: { type: 'boolean' }, size: { type: 'string' }, nested: { type: 'boolean' } },
});

export const { full } = values;

/** The drill's size: --size, or else `long` with --full, or else `short`. */
export const sizeOf = (short, long) => Number(values.size ?? (full ? long : short));

/**
 * Runs `work`, which is given a way to make empty databases, and clears up after it. It starts a PostgreSQL if
 * there is none, or if the drill `restartsPostgres` and so can share one with nobody.
 */
export async function drill(work, { restartsPostgres } = {}) {
  if (!process.env.LATENTQL_TEST_POSTGRES || (restartsPostgres && !values.nested)) {
    const wrapper = fileURLToPath(new URL('../../.ci/with-postgres', import.meta.url));
    process.exit(spawnSync(wrapper, [...process.argv, '--nested'], { stdio: 'inherit' }).status ?? 1);
  }
  await createTemplate();
  const databases = [];
  try {
    await work(async (kind) => {
      const database = await emptyDatabase({ embedded: kind === 'embedded' });
      databases.push(database);
      return database;
    });
  } finally {
    await killAll();
    for (const database of databases) await database.remove();
  }
}
