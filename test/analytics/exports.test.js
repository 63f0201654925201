import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TopicModel } from 'latentql';
import Papa from 'papaparse';
import { decodeArtifact, encodeArtifact } from '#dist/artifact';
import { plantedTexts } from '../support/corpora.js';
import { scratchFolder, useServer } from '../support/server.js';

const api = useServer();
const documents = [
  ...plantedTexts({ documents: 60 }).map((text, i) => ({ key: `d${i}`, text })),
  { key: '=1+1', title: '@SUM(A1)\n"two", lines', text: 't0w0 -x -x 中文' },
  { key: 'empty', text: '' },
];
const pipeline = { preset: 'PRETOKENIZED' };

const address = (path) => new URL(`corpora/${path}`, api.url);
const download = (file, model = 'lda') => fetch(address(`c/models/${model}/${file}`));
const bytesOf = async (response) => new Uint8Array(await (await response).arrayBuffer());
const csv = async (...what) =>
  Papa.parse(await (await download(...what)).text(), { header: true, skipEmptyLines: true }).data;
const jsonLines = async (...what) =>
  (await (await download(...what)).text())
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const upload = (path, body) =>
  fetch(address(path), { method: 'POST', body, headers: { 'content-type': 'application/octet-stream' } });
const failure = async (answer) => {
  const response = await answer;
  const [{ message, extensions }] = (await response.json()).errors;
  return `${response.status} ${extensions.code} ${message}`;
};
const ask = async (fields, model = 'lda', corpus = 'c') =>
  (await api.query(`{ corpus(name: "${corpus}") { model(name: "${model}") { ${fields} } } }`)).corpus.model;

beforeAll(async () => {
  await api.createCorpus('c', documents);
  for (const plugin of ['lda', 'plsa', 'lsa'])
    await api.fit({ corpus: 'c', algorithm: { [plugin]: { topics: 4 } }, pipeline });
  await api.query(
    'mutation { updateModel(corpus: "c", name: "lda", input: { labels: [{ topic: 1, label: "+Mine" }] }) { id } }',
  );
});

test('topics are exported as the API ranks them', async () => {
  const { topics } = await ask(
    'topics { index label strength documentShare wordShare leadingDocumentCount terms(first: 3, ranking: RELEVANCE, lambda: 0.2) { term weight score } }',
  );
  const expected = topics.flatMap(({ index: topic, terms, ...rest }) =>
    terms.map((term, i) => ({ topic, ...rest, rank: i + 1, ...term })),
  );
  const rows = await jsonLines('topics.jsonl?first=3&ranking=RELEVANCE&lambda=0.2');
  expect(rows.map((row) => ({ ...row, weight: Math.fround(row.weight) }))).toEqual(expected);
  expect(await csv('topics.csv')).toHaveLength(80);
});

test('mixtures are exported exactly, and text stays text in a spreadsheet', async () => {
  const { corpus } = await api.query(
    '{ corpus(name: "c") { documents(first: 99) { nodes { key title mixture(model: "lsa") { vector } } } } }',
  );
  const expected = corpus.documents.nodes.map(({ mixture, ...rest }) => ({ ...rest, ...mixture }));
  const lines = await jsonLines('mixtures.jsonl', 'lsa');
  expect(lines.map((line) => ({ ...line, vector: line.vector.map(Math.fround) }))).toEqual(expected);
  const rows = await csv('mixtures.csv', 'lsa');
  expect(rows.map((row) => [0, 1, 2, 3].map((k) => Number(row[`topic_${k}`])))).toEqual(
    lines.map(({ vector }) => vector),
  );
  expect(rows[60]).toMatchObject({ key: "'=1+1", title: `'@SUM(A1)\n"two", lines` });
  expect((await csv('topics.csv?first=1'))[1].label).toBe("'+Mine");
  expect((await csv('vocabulary.csv')).map(({ term }) => term)).toEqual(
    expect.arrayContaining(["'-x", '中文']),
  );
});

test.each([4, 130])('with %i topics, exported mixtures are whole and follow the corpus', async (topics) => {
  const corpus = `of-${topics}`;
  await api.createCorpus(
    corpus,
    plantedTexts({ documents: 60 }).map((text, i) => `${text} a${i} b${i} c${i}`),
  );
  await api.fit({ corpus, algorithm: { lda: { topics } }, pipeline, stopping: { maxIterations: 5 } });
  await api.add(corpus, [
    { key: 'd1', text: 't3w0 t3w1' },
    { key: 'late', text: 't2w0' },
    { key: 'blank', text: 'zzz' },
  ]);
  await api.query(`mutation { deleteDocuments(corpus: "${corpus}", keys: ["d2"]) { deleted } }`);
  const { corpus: asked } = await api.query(
    `{ corpus(name: "${corpus}") { documents(first: 99) { nodes { key mixture(model: "lda") { vector } } } } }`,
  );
  const lines = (await (await fetch(address(`${corpus}/models/lda/mixtures.jsonl`))).text())
    .trimEnd()
    .split('\n');
  expect(
    lines.map((line) => JSON.parse(line)).map(({ key, vector }) => [key, vector.map(Math.fround)]),
  ).toEqual(asked.documents.nodes.map(({ key, mixture }) => [key, mixture.vector]));
});

test('the matrix has a row for each document and a column for each term', async () => {
  const [banner, , size, ...entries] = (await (await download('matrix.mtx')).text()).trimEnd().split('\n');
  const terms = (await jsonLines('vocabulary.jsonl')).map(({ term }) => term);
  expect([banner, size]).toEqual([
    '%%MatrixMarket matrix coordinate real general',
    `62 ${terms.length} ${entries.length}`,
  ]);
  const words = documents.map(() => []);
  for (const [row, column, count] of entries.map((entry) => entry.split(' ').map(Number)))
    words[row - 1].push(...Array(count).fill(terms[column - 1]));
  const written = documents.map(({ title = '', text }) => `${title} ${text}`.match(/\S+/g) ?? []);
  expect(words.map((row) => row.sort())).toEqual(written.map((row) => row.sort()));
});

test("scores are those of the model's evaluations", async () => {
  expect(await (await download('scores.csv')).text()).toBe(
    'evaluation,kind,metric,topic,method,group,value,note\r\n',
  );
  const { evaluate } = await api.query(
    'mutation { evaluate(input: { corpus: "c", model: "lda", metrics: [NPMI] }, wait: true) { id scores { value } } }',
  );
  const rows = await jsonLines('scores.jsonl');
  expect(rows.map(({ topic }) => topic)).toEqual([null, 0, 1, 2, 3]);
  expect(rows[0]).toMatchObject({ evaluation: evaluate.id, metric: 'NPMI', value: evaluate.scores[0].value });
});

test.each(['lda', 'plsa', 'lsa'])(
  'a model file of %s gives the same answers after an upload, and in the library',
  async (model) => {
    const bytes = await bytesOf(download('model.latentql', model));
    await api.createCorpus(`other-${model}`, documents);
    expect(await (await upload(`other-${model}/models/copy`, bytes)).json()).toMatchObject({
      name: 'copy',
      plugin: model,
      topicCount: 4,
    });
    const fields = `status stale settings report { termCount } trace { stoppedBy } similarTerms(term: "t0w0") { term score }
    search(query: "t2w0 t2w3") { score document { key } }
    topics { label terms { term weight } representativeDocuments { score document { key } } }
    transform(texts: ["t1w1 t2w2"]) { vector } score(texts: ["t1w1 t1w2 t1w3 t1w4"]) { value }`;
    const original = await ask(fields, model);
    expect(await ask(fields, 'copy', `other-${model}`)).toEqual(original);

    const loaded = TopicModel.load(bytes);
    expect(loaded.topics.map(({ label }) => label)).toEqual(original.topics.map(({ label }) => label));
    expect([...(await loaded.transform(['t1w1 t2w2']))[0].vector]).toEqual(original.transform[0].vector);
  },
);

test('a file that is no sound model is refused, and leaves nothing behind', async () => {
  const bytes = await bytesOf(download('model.latentql', 'plsa'));
  const changed = (change) => {
    const data = decodeArtifact(bytes.slice());
    change(data);
    return Buffer.concat(encodeArtifact(data));
  };
  const bodies = [
    undefined,
    'key,text',
    bytes.subarray(0, 999),
    changed((data) => delete data.trace),
    changed((data) => delete data.state),
    changed((data) => data.vocabulary.words.pop()),
    changed((data) => (data.state.terms.values[5] = NaN)),
    changed((data) => (data.options.topics = 5)),
    changed((data) => (data.labels = { 9: 'Beyond' })),
  ];
  for (const body of bodies) expect(await failure(upload('new/models/m', body))).toMatch(/^400 BAD_FILE/);
  expect(
    await failure(
      upload(
        'new/models/m',
        changed((data) => (data.plugin = 'nmf')),
      ),
    ),
  ).toMatch(/UNKNOWN_PLUGIN.*--plugin/);
  expect(await failure(fetch(address('new/models/m/topics.csv')))).toMatch(
    /^404 NOT_FOUND There is no corpus/,
  );
});

test('an export that cannot be made is refused before it starts', async () => {
  expect(await failure(download('topics.xls'))).toMatch(/^404 .*topics\.csv/);
  expect(await failure(download('topics.csv?first=many'))).toMatch(/^400 BAD_INPUT query.first/);
  expect(await failure(download('ldavis.json', 'lsa'))).toMatch(/^400 NOT_APPLICABLE/);
  expect((await (await download('ldavis.json')).json()).doc_lengths).toHaveLength(61);
});

test('the commands carry a model into a corpus that has no documents yet', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'm.latentql');
  const run = (...args) =>
    promisify(execFile)(process.execPath, ['dist/cli/main.js', ...args, '--url', api.url]);
  try {
    await expect(
      run('export', 'model.latentql', '--corpus', 'c', '--model', 'none', '--output', file),
    ).rejects.toThrow('no model named');
    expect(existsSync(file)).toBe(false);
    await run('export', 'model.latentql', '--corpus', 'c', '--model', 'lda', '--output', file);
    expect(TopicModel.load(readFileSync(file)).topicCount).toBe(4);
    await run('import-model', file, '--corpus', '新/闻', '--model', 'a b');
    const { stdout } = await run(
      'export',
      'topics.jsonl',
      '--corpus',
      '新/闻',
      '--model',
      'a b',
      '--first',
      '1',
    );
    const withNoDocuments = (row) =>
      `${JSON.stringify({ ...row, documentShare: 0, leadingDocumentCount: 0 })}\n`;
    expect(stdout).toBe((await jsonLines('topics.jsonl?first=1')).map(withNoDocuments).join(''));
  } finally {
    rmSync(folder, { recursive: true });
  }
  const fields =
    'prevalence { documentCount } prevalenceOverTime { group } documentMap { x } topic(index: 0) { representativeDocuments { score } }';
  expect(await ask(fields, 'a b', '新/闻')).toMatchObject({
    prevalence: { documentCount: 0 },
    documentMap: [],
  });
  await api.add('新/闻', ['t0w0 t0w1']);
  expect((await ask(fields, 'a b', '新/闻')).documentMap).toHaveLength(1);
});
