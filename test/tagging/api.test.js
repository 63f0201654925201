import { scoreTagger } from '#dist/evaluation/tagging';
import { fitTagger } from '#dist/tagging/fit';
import { Housekeeping } from '#dist/services/housekeeping';
import { useServer } from '../support/server.js';
import { generated, kitchen, tagsOf } from './questions.js';

const api = useServer();

async function fit(corpus, options = {}) {
  const mutation = `mutation ($input: FitTaggerInput!) {
    fitTagger(input: $input, wait: true) { id status error errorCode report { documentCount tagCount } } }`;
  return (await api.query(mutation, { input: { corpus, name: 'tags', ...options } })).fitTagger;
}

const suggestTags = `query ($corpus: String!, $title: String, $text: String!, $method: TagMethod) {
  corpus(name: $corpus) { tagger(name: "tags") {
    suggest(title: $title, text: $text, first: 5, method: $method) { tag score terms evidence { key similarity } } } } }`;
const suggest = async (corpus, text, more) =>
  (await api.query(suggestTags, { corpus, text, ...more })).corpus.tagger.suggest;

test('the server suggests what the library does, alone or in a batch', async () => {
  const documents = [{ key: 'untagged', text: 'A steel pan' }, ...kitchen];
  await api.createCorpus('kitchen', documents);
  expect(await fit('kitchen')).toMatchObject({
    status: 'SUCCEEDED',
    report: { documentCount: 8, tagCount: 8 },
  });
  const library = await fitTagger(documents);
  const question = { title: 'Steel', text: 'rust in the oven' };
  for (const method of ['LEARNED', 'TOPIC_NEIGHBOURS', 'TFIDF_NEIGHBOURS'])
    expect(await suggest('kitchen', '', { ...question, method })).toEqual(
      await library.suggest(question, { method }),
    );

  const { corpus } = await api.query(`{ corpus(name: "kitchen") { tagger(name: "tags") {
    suggestAll(texts: [{ text: "bitter espresso" }, { text: "quokka" }], threshold: 0.3) {
      tag evidence { document { title } } } } } }`);
  expect(corpus.tagger.suggestAll).toEqual([
    [{ tag: 'coffee', evidence: [{ document: { title: 'Bitter espresso' } }] }],
    [],
  ]);
});

test('added, changed and deleted documents count at once, and after a restart', async () => {
  await api.createCorpus('live', kitchen);
  await fit('live');
  expect(await suggest('live', 'scoby')).toEqual([]);
  await api.add('live', [{ key: 'new', text: 'Kombucha scoby grows mould', tags: ['fermenting'] }]);
  expect((await suggest('live', 'scoby'))[0]).toMatchObject({
    tag: 'fermenting',
    evidence: [{ key: 'new' }],
  });
  await api.add('live', [
    { key: 'new', text: 'Kombucha scoby grows mould', tags: ['kombucha'] },
    { ...kitchen[2], tags: [] },
  ]);
  await api.query('mutation { deleteDocuments(corpus: "live", keys: ["k5"]) { __typename } }');

  const text = 'scoby, espresso and sponge cake';
  const before = await suggest('live', text);
  expect(tagsOf(before)).toContain('kombucha');
  for (const gone of ['fermenting', 'coffee', 'cake']) expect(tagsOf(before)).not.toContain(gone);
  await api.app.database.pool.query(
    `UPDATE documents SET removed_at = now() - interval '1 day' WHERE removed_in > 0`,
  );
  await api.app.use(Housekeeping).sweep();
  await api.restart();
  expect(await suggest('live', text)).toEqual(before);
});

test('a corpus without tags gets a clear error', async () => {
  await api.createCorpus('bare', ['bread', 'cake']);
  expect(await fit('bare')).toMatchObject({
    status: 'FAILED',
    errorCode: 'NO_TAGS',
    error: expect.stringContaining('2 documents'),
  });
  expect(await api.error(suggestTags, { corpus: 'bare', text: 'bread' })).toMatchObject({
    code: 'NOT_READY',
  });
});

test('taggers can be listed, fetched, renamed and deleted', async () => {
  await api.createCorpus('listed', kitchen);
  const { id } = await fit('listed', { method: 'KEYWORDS' });
  expect(await suggest('listed', 'cakes')).toMatchObject([{ tag: 'cake', evidence: [], terms: ['cakes'] }]);
  await api.query(
    'mutation { updateTagger(corpus: "listed", name: "tags", input: { name: "names" }) { id } }',
  );
  const listing = `query ($id: ID!) {
    node(id: $id) { ... on Tagger { name stale } } corpus(name: "listed") { taggers { totalCount } } }`;
  expect(await api.query(listing, { id })).toEqual({
    node: { name: 'names', stale: false },
    corpus: { taggers: { totalCount: 1 } },
  });
  expect(await api.query('mutation { deleteTagger(corpus: "listed", name: "names") }')).toEqual({
    deleteTagger: id,
  });
  expect((await api.execute(listing, { id })).data.corpus.taggers.totalCount).toBe(0);
});

describe('evaluating a tagger', () => {
  const evaluateTagger = `mutation ($input: EvaluateTaggerInput!) {
    evaluateTagger(input: $input, wait: true) { status error scores { metric value method group } } }`;
  const evaluate = async (options) =>
    (await api.query(evaluateTagger, { input: { tagger: 'tags', cutoffs: [5], ...options } })).evaluateTagger;

  test("on another corpus stores the library's scores, by method and field", async () => {
    const training = generated(60, 1);
    const unseen = generated(20, 2).map((document, i) => ({
      ...document,
      metadata: { site: i % 4 ? 'a' : 'b' },
    }));
    await api.createCorpus('training', training);
    await api.createCorpus('unseen', unseen);
    await fit('training');
    const { scores } = await evaluate({ corpus: 'training', testCorpus: 'unseen', groupBy: 'site' });
    const expected = await scoreTagger(await fitTagger(training), unseen, { cutoffs: [5], groupBy: 'site' });
    expect(scores).toEqual(
      expected.map(({ method = null, group = null, ...rest }) => ({ method, group, ...rest })),
    );
    expect(scores).toHaveLength(3 * (1 + 4 * 4));
    const { corpus } = await api.query(`{ corpus(name: "training") { tagger(name: "tags") {
      evaluations { edges { node { kind scores { metric value method group } } } } } } }`);
    expect(corpus.tagger.evaluations.edges).toEqual([{ node: { kind: 'TAGS', scores } }]);
  });

  test('on its own corpus never shows it the answers', async () => {
    // No two documents share a tag, so any hit would be a leak.
    const documents = generated(40, 1).map((document, i) => ({ ...document, tags: [`own${i}`] }));
    await api.createCorpus('own', documents);
    await fit('own');
    const { scores } = await evaluate({ corpus: 'own', heldOutShare: 0.25 });
    expect(scores.filter(({ value }) => value > 0)).toMatchObject([{ metric: 'DOCUMENTS', value: 10 }]);
    const input = { corpus: 'own', tagger: 'tags', testCorpus: 'own' };
    expect(await api.error(evaluateTagger, { input })).toMatchObject({ code: 'BAD_INPUT' });
  });
});
