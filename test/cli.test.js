import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { plantedTexts } from './support/corpora.js';
import { emptyDatabase, scratchFolder } from './support/server.js';

const folder = scratchFolder();
let database;

function latentql(...words) {
  return new Promise((resolve) => {
    execFile(process.execPath, ['dist/cli/main.js', ...words, ...database.flags], (error, output, errors) =>
      resolve({ status: error?.code ?? 0, output, errors }),
    );
  });
}

beforeAll(async () => (database = await emptyDatabase({ embedded: true })));
afterAll(() => [database.remove(), rmSync(folder, { recursive: true })]);

test('commands open the data directory themselves, or talk to the server that has it', async () => {
  const file = `${folder}/planted.jsonl.gz`;
  writeFileSync(
    file,
    gzipSync(
      plantedTexts()
        .map((text, id) => JSON.stringify({ id, text }))
        .join('\n'),
    ),
  );
  expect(JSON.parse((await latentql('import', file, '--corpus', 'planted', '--json')).output)).toMatchObject({
    added: 200,
  });

  const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', '0', ...database.flags]);
  const exited = once(server, 'exit');
  try {
    expect((await once(createInterface(server.stdout), 'line'))[0]).toMatch(
      /http:\/\/127\.0\.0\.1:\d+\/graphql/,
    );
    expect(await latentql('serve', '--port', '0')).toMatchObject({
      status: 1,
      errors: expect.stringContaining('DIRECTORY_IN_USE'),
    });
    expect(await latentql('fit', '--corpus', 'planted', '--topics', '4')).toMatchObject({
      status: 0,
      output: expect.stringMatching(/t2w0.*200 documents/s),
    });
    const seeded = [
      '--name',
      'seeded',
      '--topics',
      '4',
      '--seed-topic',
      't3w0,t3w1',
      '--seed-topic',
      't1w0',
      '--json',
    ];
    const { topics } = JSON.parse((await latentql('fit', '--corpus', 'planted', ...seeded)).output);
    expect(topics.slice(0, 2).map(({ terms }) => terms[0].term.slice(0, 2))).toEqual(['t3', 't1']);
    expect(await latentql('fit', '--corpus', 'planted', '--topics', '400')).toMatchObject({
      status: 1,
      errors: expect.stringContaining('TOO_MANY_TOPICS'),
    });
    const { output } = await latentql(
      'query',
      '{ corpus(name: "planted") { model(name: "lda") { topicCount } } }',
    );
    expect(JSON.parse(output)).toEqual({ data: { corpus: { model: { topicCount: 4 } } } });
    expect((await latentql('query', '{ nonsense }')).status).toBe(1);
  } finally {
    server.kill();
  }
  expect(await exited).toEqual([0, null]);
});

test('a misused command exits with 2, and help has examples', async () => {
  expect(await latentql('fit', '--corpus', 'x', '--topics', 'many')).toMatchObject({
    status: 2,
    errors: expect.stringContaining('whole number'),
  });
  expect(await latentql('fit', '--help')).toMatchObject({
    status: 0,
    output: expect.stringContaining('Examples:'),
  });
});
