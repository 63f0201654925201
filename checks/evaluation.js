/** The example script runs the blog paper's study on real posts, and leaves nothing on the server. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startServer } from 'latentql/server';
import { readRecords } from '../bench/support/data.js';
import { clientOf, scratchFolder } from '../test/support/server.js';

const script = fileURLToPath(new URL('../examples/blog-study.js', import.meta.url));
const dataDir = scratchFolder();
const server = await startServer({ port: 0, dataDir });
try {
  const api = clientOf(() => server.url);
  const posts = readRecords('blogs').filter((_, i) => i % 200 === 0);
  await api.createCorpus(
    'blogs',
    posts.map(({ title, text }) => ({ title, text: text.slice(0, 1000).toWellFormed() })),
  );
  const { stdout } = await promisify(execFile)(process.execPath, [script, 'blogs', '--url', server.url]);

  const rows = stdout.split('\n').map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const models = rows.filter(([name]) => /^P?LSA, /.test(name)).slice(0, 5);
  assert.equal(new Set(models.map(([name]) => name)).size, 5);
  for (const [name, two, ten] of models)
    assert.ok(+two > +ten && +ten > 0, `the cosine of ${name} falls with K`);
  const ratio = (rule) => Number(rows.findLast(([name]) => name === rule).at(-1));
  assert.ok(
    ratio('COST_PERFORMANCE') > ratio('FIXED'),
    "the paper's rule has a higher CPR than 100 iterations",
  );
  assert.equal((await api.query('{ jobs { totalCount } }')).jobs.totalCount, 0);
} finally {
  await server.close();
  rmSync(dataDir, { recursive: true });
}
