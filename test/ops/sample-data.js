import { plantedTexts } from '../support/corpora.js';

/** Values that a careless copy would change. */
const awkward = {
  key: 'awkward "key"',
  title: '主题模型',
  text: 'Back\\slash, line\nbreak, \u2028, emoji 🙂 and t0w0',
  tags: ['a,b', '{c}', 'NULL'],
  date: '0044-03-15T12:00:00.123Z',
  url: 'https://example.com/?a=1',
  metadata: { ratio: 0.1 + 0.2, nested: [null, { z: 1, a: 1e21 }] },
};

export const MODELS = ['lsa', 'plsa', 'lda'];

/** Stores something of each kind, with a corpus that has moved on since its models were fitted. */
export async function storeSamples(api) {
  const documents = plantedTexts({ documents: 60, length: 12, words: 8 }).map((text, i) => ({
    key: `d${i}`,
    text,
    tags: [`tag${i % 4}`],
  }));
  await api.createCorpus('notes', [...documents, awkward]);
  for (const name of MODELS)
    await api.fit({ corpus: 'notes', algorithm: { [name]: { topics: 4 } }, stopping: { maxIterations: 12 } });
  await api.query(`mutation {
    fitTagger(input: { corpus: "notes", name: "tags" }, wait: true) { id }
    evaluate(input: { corpus: "notes", model: "lda", metrics: [NPMI] }, wait: true) { id }
    updateModel(corpus: "notes", name: "lda", input: { labels: [{ topic: 1, label: "Mine" }] }) { id }
    updateDocument(corpus: "notes", key: "d1", input: { text: "t2w0 t2w1" }) { id }
    deleteDocuments(corpus: "notes", keys: ["d2"]) { deleted } }`);
}

export const EVERYTHING = `{
  jobs { nodes { id status createdAt finishedAt ... on Evaluation { scores { metric value } } } }
  corpus(name: "notes") {
    id revision documentCount createdAt
    documents(first: 3, orderBy: { descending: true }) { nodes { id key title text tags date url metadata } }
    tagger(name: "tags") { suggest(text: "t1w0 t1w1", first: 2) { tag score } }
    ${MODELS.map(
      (name) => `${name}: model(name: "${name}") {
        topics { label strength terms(first: 2) { term weight } }
        transform(texts: ["t2w0 t2w1"]) { vector }
        search(query: "t2w0 t2w1", first: 2) { score document { key } }
        trace { stoppedBy } }`,
    ).join('\n')}
  }
}`;
