import { execFileSync } from 'node:child_process';
import { createReadStream, readdirSync, readFileSync, rmSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { TopicModel } from 'latentql';
import { startServer } from 'latentql/server';
import { Restore } from '#dist/services/backups/restore';
import { clientOf, scratchFolder } from '../support/server.js';

const fixtures = new URL('../fixtures/', import.meta.url);

/** Rankings are worked out afresh from what is stored, so a later version may improve their scores. */
const stored = (data) =>
  JSON.parse(JSON.stringify(data, (key, value) => (/^(score|search)$/.test(key) ? undefined : value)));

describe.each(readdirSync(fixtures).filter((name) => name.startsWith('format-')))('%s', (format) => {
  const file = (name) => new URL(`${format}/${name}`, fixtures);
  const { query, data, more = [], vectors = [] } = JSON.parse(readFileSync(file('answers.json')));
  const api = clientOf(() => server.url);
  let dataDir, server;

  beforeAll(async () => {
    dataDir = scratchFolder();
    const input = brotliDecompressSync(readFileSync(file('data-directory.tar.br')));
    execFileSync('tar', ['-xf', '-', '-C', dataDir], { input });
    server = await startServer({ dataDir, port: 0, threads: 1, jobs: 0 });
  });

  afterAll(async () => {
    await server?.close();
    rmSync(dataDir, { recursive: true });
  });

  async function expectItsAnswers() {
    for (const answer of [{ query, data }, ...more])
      expect(stored(await api.query(answer.query))).toEqual(stored(answer.data));
    const encoded = `SELECT position, encoder, encode(bytes, 'hex') AS bytes FROM encoder_vectors`;
    expect((await server.app.database.pool.query(encoded)).rows).toEqual(vectors);
  }

  test('its data directory gives the answers it gave', expectItsAnswers);

  test('so does its backup', async () => {
    await api.query('mutation { deleteCorpus(name: "notes") }');
    await server.app.use(Restore).read(createReadStream(file('backup.gz')));
    await expectItsAnswers();
  });

  test('its model file gives the mixture it gave', async () => {
    const model = await TopicModel.load(readFileSync(file('model.latentql')));
    const [{ vector }] = await model.transform(['t2w0 t2w1']);
    expect(Array.from(vector)).toEqual(data.corpus.lda.transform[0].vector);
  });
});
