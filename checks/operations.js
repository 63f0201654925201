// Every request of shared/operations.graphql runs as written, on real text and against `latentql serve`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dataPath, readRecords } from '../bench/support/data.js';
import { withServer } from '../bench/support/server-process.js';

const operations = readFileSync(dataPath('../operations.graphql'), 'utf8');
const unrun = new Set(Array.from(operations.matchAll(/^(?:query|mutation) (\w+)/gm), ([, name]) => name));

await withServer(async (server) => {
  const run = async (name, variables) => {
    const { data, errors } = await server.execute(operations, variables, name);
    assert.deepEqual(errors, undefined, `${name}: ${JSON.stringify(errors)}`);
    unrun.delete(name);
    return Object.values(data)[0];
  };
  const succeeds = async (name, variables) =>
    assert.equal((await run(name, variables)).status, 'SUCCEEDED', name);

  const corpus = 'news';
  const posts = readRecords('20news').filter(({ tags }) => /hockey|space|crypt|christian/.test(tags[0]));
  const documents = posts
    .filter((_, i) => i % 4 === 0)
    .map(({ id, title, text, tags }) => ({ key: String(id), title, text, tags }));
  await run('CreateCorpus', { name: corpus });
  assert.equal((await run('AddDocuments', { corpus, documents })).added, documents.length);
  assert.equal(
    (await run('Documents', { corpus, first: 1000 })).documents.edges.length,
    Math.min(1000, documents.length),
  );

  const inHockey = documents
    .filter(({ tags }) => tags[0].includes('hockey'))
    .map(({ title, text }) => `${title} ${text}`)
    .join(' ')
    .toLowerCase();
  for (const model of ['lsa', 'plsa', 'lda']) {
    await succeeds('FitModel', { input: { corpus, name: model, algorithm: { [model]: { topics: 8 } } } });
    const asked = { corpus, model, term: 'hockey', texts: ['The goalie saved the game'], first: 10 };
    for (const name of ['Explore', 'CorrelatedTerms']) {
      for (const { term } of (await run(name, asked)).model.similarTerms)
        assert(inHockey.includes(term), `${model}: ${term}`);
    }
    assert((await run('Score', asked)).model.score[0].value > 0);
    const hits = (await run('Search', { ...asked, query: 'shuttle launch' })).model.search;
    assert.deepEqual(documents.find(({ key }) => key === hits[0].document.key).tags, ['sci.space']);
    await succeeds('Evaluate', asked);
  }

  await succeeds('FitTagger', { corpus, name: 'groups' });
  const { suggest } = (
    await run('SuggestTags', { corpus, tagger: 'groups', text: 'Is the key escrow chip secure?' })
  ).tagger;
  assert.equal(suggest[0].tag, 'sci.crypt');
  await succeeds('RunExperiment', {
    input: {
      corpus,
      name: 'how-many',
      algorithms: [{ lda: {} }],
      topics: [4, 8, 16],
      pipelines: [{ preset: 'STANDARD' }],
    },
  });
  assert.deepEqual((await run('Analyze', { text: 'The rivers' })).tokens, [
    { text: 'The', term: null },
    { text: 'rivers', term: 'river' },
  ]);
  assert((await run('Annotate', { text: 'What a wonderful day in Paris.' })).sentiment.score > 0);
  assert.deepEqual([...unrun], []);

  await server.importDataSet('questions-zh-exam', 'exam');
  await server.fit({ corpus: 'exam', algorithm: { lda: { topics: 10 } } });
  const { topics } = (await run('Explore', { corpus: 'exam', model: 'lda', term: '细胞', texts: [] })).model;
  const terms = topics.flatMap(({ terms }) => terms.map(({ term }) => term));
  assert(terms.filter((term) => /^\p{sc=Han}{2,4}$/u.test(term)).length > 0.8 * terms.length, String(terms));
});
console.log('operations: every request ran as written');
