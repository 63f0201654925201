// Default fits of real short texts find their subjects, and every request of shared/new-operations.graphql runs as written.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fit } from 'latentql';
import { agreement } from '#dist/evaluation/agreement';
import { dataFolder, readRecords } from '../bench/support/data.js';
import { labelledSet } from '../bench/support/labelled.js';
import { withServer } from '../bench/support/server-process.js';

const { texts, labels } = labelledSet('short-snippets');
// From a random start, LDA and PLSA reach 0.44 and 0.39.
for (const [plugin, least] of Object.entries({ lda: 0.52, plsa: 0.5, clusters: 0.58 })) {
  const model = await fit(texts, { algorithm: { [plugin]: { topics: 8 } } });
  const leading = (await model.transform(texts)).map(({ vector }) => vector.indexOf(Math.max(...vector)));
  const { nmi } = agreement(
    leading,
    labels.map((label) => [label]),
  );
  console.log(`${plugin}: NMI ${nmi.toFixed(3)} on search snippets`);
  assert(nmi > least, plugin);
}

const operations = readFileSync(`${dataFolder}/../new-operations.graphql`, 'utf8');
await withServer(async (server) => {
  const run = async (name, variables) => {
    const { data, errors } = await server.execute(operations, variables, name);
    assert.deepEqual(errors, undefined, `${name}: ${JSON.stringify(errors)}`);
    return Object.values(data)[0];
  };
  const corpus = 'news';
  const postsOf = (groups) =>
    readRecords('20news')
      .filter(({ tags }, i) => groups.test(tags[0]) && i % 4 === 0)
      .map(({ id, text, tags }, i) => ({
        key: String(id),
        text,
        metadata: { group: tags[0], size: text.length, batch: i % 30 },
      }));
  await server.add(corpus, postsOf(/hockey|space|crypt|christian/));
  await server.fit({ corpus, name: 'topics', algorithm: { lda: { topics: 8 } } });
  await server.fit({ corpus, name: 'themes', algorithm: { clusters: { topics: 12 } } });
  await assert.rejects(server.fit({ corpus, name: 'failed', algorithm: { lsa: { topics: 5000 } } }));
  const { nodes } = (await run('Models', { corpus })).models;
  assert.deepEqual(
    nodes.map(({ topics }) => topics?.length ?? 0).sort((a, b) => a - b),
    [0, 8, 12],
  );

  const edits = { merge: [[0, 3]], split: [{ topic: 1, into: 2 }], drop: [5] };
  const edited = await run('EditTopics', { input: { corpus, model: 'topics', name: 'edited', ...edits } });
  assert.equal(edited.topicCount, 7, edited.error);

  const asked = { corpus, model: 'topics' };
  const { effects } = (
    await run('Effects', { ...asked, of: 'group', controls: ['size'], clusterBy: 'batch' })
  ).model;
  assert(effects.some(({ estimate, adjustedPValue }) => estimate > 0.2 && adjustedPValue < 0.001));

  assert.deepEqual((await run('EmergingTopics', asked)).model.emergingTopics, []);
  const adding =
    'mutation ($documents: [DocumentInput!]!) { addDocuments(corpus: "news", documents: $documents) { added } }';
  await server.query(adding, { documents: postsOf(/motorcycles/) });
  const [emerging] = (await run('EmergingTopics', asked)).model.emergingTopics;
  assert(
    emerging.terms.some(({ term }) => term.startsWith('bike')),
    JSON.stringify(emerging),
  );
});
console.log('topics: every new request ran as written');
