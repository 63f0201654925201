import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer();
const all = plantedTexts({ topics: 4, documents: 160, purity: 1 }).map((text, i) => ({
  key: `d${i}`,
  text,
  tags: [i % 8 === 0 ? 'first' : i % 4 === 0 ? 'First' : 'rest'],
  date: `${2000 + 2 * (i % 7)}-06-01`,
  metadata: { author: `a${i % 11}` },
}));
const older = all.filter((_, i) => i % 4 < 3);
const ask = async (fields, model = 'plsa') =>
  (await api.query(`{ corpus(name: "c") { model(name: "${model}") { ${fields} } } }`)).corpus.model;
const run = async (...words) =>
  (
    await promisify(execFile)(process.execPath, [
      'dist/cli/main.js',
      ...words,
      '--corpus',
      'c',
      '--model',
      'plsa',
      '--url',
      api.url,
    ])
  ).stdout;

let first;
beforeAll(async () => {
  await api.createCorpus('c', older);
  await api.fit({ corpus: 'c', algorithm: { plsa: { topics: 3 } } });
  const { topics } = await ask('topics { terms(first: 1) { term } }');
  first = topics.findIndex(({ terms }) => plantedTopicOf(terms[0].term) === 0);
  await api.query(
    `mutation { updateModel(corpus: "c", name: "plsa", input: { labels: [{ topic: ${first}, label: "Mine" }] }) { id } }`,
  );
});

test("a topic's share of documents is its prevalence, and it reports its quality and its examples' passages", async () => {
  const { topics, prevalence, prevalenceOverTime } = await ask(`
    topics { documentShare leadingDocumentCount coherence stability representativeDocuments(first: 1) { passage { text } document { text } } }
    prevalence { shares lows highs } prevalenceOverTime(interval: YEAR) { start end }`);
  topics.forEach((topic, k) => {
    expect(topic).toMatchObject({
      documentShare: prevalence.shares[k],
      leadingDocumentCount: 40,
      stability: expect.closeTo(1, 1),
    });
    expect(topic.coherence).toBeGreaterThan(0);
    expect(topic.representativeDocuments[0].passage).toEqual(topic.representativeDocuments[0].document);
    expect([prevalence.lows[k], prevalence.highs[k]]).toEqual([
      expect.closeTo(0.25, 1),
      expect.closeTo(0.42, 1),
    ]);
  });
  expect(
    prevalenceOverTime.slice(0, 2).map(({ start, end }) => [start, end].map((time) => time.slice(0, 4))),
  ).toEqual([
    ['2000', '2001'],
    ['2002', '2003'],
  ]);
});

test('effects are the same through GraphQL and the command line, and reach the report', async () => {
  const { effects } = await ask(
    `effects(of: "tag", controls: ["date"], clusterBy: "author") { topic { label } reference estimate adjustedPValue documentCount clusterCount }`,
  );
  expect(effects[first]).toEqual({
    topic: { label: 'Mine' },
    reference: 'rest',
    estimate: expect.closeTo(1, 1),
    adjustedPValue: expect.closeTo(0, 6),
    documentCount: 120,
    clusterCount: 11,
  });
  const flags = ['--of', 'tag', '--control', 'date', '--cluster-by', 'author'];
  expect(JSON.parse(await run('effects', ...flags, '--json'))).toMatchObject(effects);
  expect((await run('export', 'report.html', ...flags)).replace(/\s+/g, ' ')).toMatch(
    /Mine.*with date held equal.*clustered by author, in 11 clusters.*at revision 1/,
  );
});

test('a filter narrows effects and words by group, and an unknown field is refused with the known ones', async () => {
  const filter = 'filter: { before: "2003-01-01" }';
  const { effects, topic } = await ask(
    `effects(of: "tag", ${filter}) { documentCount } topic(index: ${first}) { termsByGroup(by: "year", ${filter}) { group } }`,
  );
  expect(effects[0].documentCount).toBe(older.filter(({ date }) => date < '2003').length);
  expect(topic.termsByGroup.map(({ group }) => group).sort()).toEqual(['2000', '2002']);
  for (const field of ['effects(of: "autor") { level }', 'prevalenceByMetadata(field: "autor") { group }'])
    await expect(ask(field)).rejects.toThrow(/no document has the field .*autor.*author.*BAD_INPUT/i);
});

test("the tidy table has each document's fields, and its topics under their labels", async () => {
  const response = await fetch(new URL('corpora/c/models/plsa/documents.csv?text=true', api.url));
  const { data } = Papa.parse(await response.text(), { header: true, skipEmptyLines: true });
  expect(data).toHaveLength(120);
  expect(data[0]).toMatchObject({
    key: 'd0',
    date: '2000-06-01T00:00:00.000Z',
    text: all[0].text,
    author: 'a0',
    leading_label: 'Mine',
    Mine: data[0].leading_share,
  });
});

test('a new subject emerges, and one call adds it to the topics, which keep their numbers and names', async () => {
  const emerging =
    'emergingTopics { documentCount terms(first: 1) { term } representativeDocuments(first: 1) { document { text } } }';
  await api.add(
    'c',
    older.map((document) => ({ ...document, tags: ['changed'] })),
  );
  expect(await ask(emerging)).toEqual({ emergingTopics: [] });
  await api.add(
    'c',
    all.filter((document) => !older.includes(document)),
  );
  const word = expect.stringMatching(/^t3w/);
  expect((await ask(emerging)).emergingTopics).toEqual([
    { documentCount: 40, terms: [{ term: word }], representativeDocuments: [{ document: { text: word } }] },
  ]);

  const plantedIn = async () =>
    (await ask('topics { terms(first: 1) { term } }')).topics.map(({ terms }) =>
      plantedTopicOf(terms[0].term),
    );
  const before = await plantedIn();
  expect(await run('emerging', '--extend')).toMatch(/^40 +t3w/m);
  expect(await plantedIn()).toEqual([...before, 3]);
  expect(await ask(`topic(index: ${first}) { label } ${emerging}`)).toEqual({
    topic: { label: 'Mine' },
    emergingTopics: [],
  });
});
