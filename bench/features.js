// What follows a fit, through GraphQL, the command line and the library: on 50 posts, and on all of 20 Newsgroups.
// --large takes ten times as many. GraphQL goes first, so it alone pays for what the server then keeps.
import { execFileSync } from 'node:child_process';
import { Readable } from 'node:stream';
import { DocumentAnalytics, editTopics, exportDocuments, findRepetition, fit, htmlReport } from 'latentql';
import { readRecords, textOf } from './support/data.js';
import { isLarge, printTable, timed } from './support/measure.js';
import { latentql, withServer } from './support/server-process.js';
import { tenfold } from './support/tenfold.js';

const records = readRecords('20news');
const posts = records.map(textOf);
const algorithm = { lda: { topics: 20 } };

const withFields = (texts) =>
  texts.map((text, i) => ({
    text,
    date: new Date(Date.UTC(2020, 0, i % 1000)).toISOString(),
    metadata: { group: records[i % records.length].tags[0].split('.')[0], author: `a${i % 25}` },
  }));

/** For each feature, what it is through each interface that has it. */
function featuresOf(server, corpus, documents) {
  const place = ['--url', server.url, '--corpus', corpus, '--model', 'lda'];
  const command = (line) => () =>
    execFileSync(process.execPath, [latentql, ...line.split(' '), ...place], { maxBuffer: 2 ** 30 });
  const ofCorpus = (fields) => () => server.post(`{ corpus(name: "${corpus}") { ${fields} } }`);
  const ofModel = (fields) => ofCorpus(`model(name: "lda") { ${fields} }`);
  const edit = (edits) => () =>
    server.post(
      `mutation { editTopics(input: { corpus: "${corpus}", model: "lda", name: "edited", ${edits} }, wait: true) { topics { label } } }`,
    );
  const download = (file) => async () =>
    (await fetch(new URL(`/corpora/${corpus}/models/lda/${file}`, server.url))).arrayBuffer();
  const body = documents.map((document) => `${JSON.stringify(document)}\n`);
  let model;
  let analytics;
  return {
    import: [
      async () =>
        server.read(
          await server.send(`corpora/${corpus}/documents?filename=a.jsonl`, Readable.from([body.join('')])),
        ),
    ],
    'default LDA, 20 topics': [
      () => server.fit({ corpus, algorithm }),
      undefined,
      async () => (model = await fit(documents, { algorithm })),
    ],
    'prevalence over time': [
      ofModel('prevalenceOverTime { documentCount }'),
      undefined,
      async () => {
        analytics = await DocumentAnalytics.of(model, documents);
        await analytics.prevalenceOverTime(documents.map(({ date }) => date));
      },
    ],
    'examples of every topic': [
      ofModel('topics { representativeDocuments { passage { text } } }'),
      undefined,
      () => Promise.all(model.topics.map(({ index }) => analytics.representative(index))),
    ],
    'clustered effects': [
      ofModel('effects(of: "group", clusterBy: "author") { estimate }'),
      command('effects --of group --cluster-by author'),
      () => analytics.effects({ of: 'group', clusterBy: 'author' }),
    ],
    'words by group': [ofModel('topic(index: 0) { termsByGroup(by: "group") { __typename } }')],
    'first search': [ofModel('search(query: "hockey playoffs") { score }')],
    'filter by a word': [ofCorpus('documents(filter: { text: "orbit" }) { totalCount }')],
    'fields and tags': [ofCorpus('fields { nodes { name } } tags { totalCount }')],
    'copies and boilerplate': [
      ofCorpus('copies { totalCount } boilerplate { text }'),
      undefined,
      () => findRepetition(documents),
    ],
    'merging topics': [
      edit('merge: [[0, 1]]'),
      command('edit --name edited --merge 0,1'),
      () => editTopics(model, { merge: [[0, 1]] }),
    ],
    'splitting a topic': [
      edit('split: [{ topic: 0 }]'),
      command('edit --name edited --split 0'),
      () => editTopics(model, { split: [{ topic: 0 }] }, documents),
    ],
    'documents.csv': [
      download('documents.csv'),
      command('export documents.csv'),
      () => exportDocuments(model, documents),
    ],
    'report.html': [download('report.html'), command('export report.html'), () => htmlReport(analytics)],
  };
}

await withServer(async (server) => {
  for (const texts of [posts.filter((_, i) => i % 376 === 0), isLarge ? tenfold(posts) : posts]) {
    const rows = [];
    for (const [feature, ways] of Object.entries(
      featuresOf(server, `posts-${texts.length}`, withFields(texts)),
    )) {
      const row = { feature };
      for (const [i, name] of ['GraphQL', 'CLI', 'library'].entries())
        row[name] = ways[i] ? (await timed(ways[i])).seconds : '';
      rows.push(row);
    }
    printTable(`${texts.length} documents: seconds`, rows);
  }
});
