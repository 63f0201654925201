// Search on the three classic collections: the MAP targets, and a blend that is never below BM25.
import assert from 'node:assert/strict';
import { judgedCollections } from '../bench/support/search-collections.js';
import { indexTexts, meanAveragePrecision } from '../bench/support/search-quality.js';

for (const [name, target] of Object.entries({ med: 0.67, cisi: 0.26, cranfield: 0.36 })) {
  const [published, ...harder] = judgedCollections(name);
  const runs = [
    [published, { lsa: { topics: 100 } }, target],
    ...harder.flatMap((collection) =>
      [{ lsa: { topics: 100 } }, { lda: {} }].map((plugin) => [collection, plugin, 0]),
    ),
  ];
  for (const [collection, algorithm, least] of runs) {
    const index = await indexTexts(collection.texts, algorithm);
    const blend = await meanAveragePrecision(index, collection, 'BLEND');
    const bm25 = await meanAveragePrecision(index, collection, 'BM25');
    const line = `${collection.name}, ${Object.keys(algorithm)}: ${blend.toFixed(3)}, BM25 ${bm25.toFixed(3)}`;
    assert.ok(blend >= Math.max(least, bm25), line);
    console.log(line);
  }
}
