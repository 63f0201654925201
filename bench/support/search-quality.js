import { fit } from 'latentql';
import { averagePrecision } from '#dist/evaluation/search';
import { SearchIndex } from '#dist/search/search-index';
import nmf from '../../examples/nmf-plugin.js';

/** Fits a model to `texts` and indexes them by their row numbers. */
export async function indexTexts(texts, algorithm) {
  const model = await fit(texts, { algorithm }, { plugins: [nmf] });
  return SearchIndex.build(
    model,
    texts.map((text, key) => ({ key, text })),
  );
}

/** MAP over the whole collection. What a method does not find follows in row order, so that BM25 loses nothing by it. */
export async function meanAveragePrecision(index, { texts, queries }, method) {
  let total = 0;
  for (const { text, relevant } of queries) {
    const hits = await index.search(text, { method, first: texts.length });
    const ranked = new Set([...hits.map(({ key }) => key), ...texts.keys()]);
    total += averagePrecision([...ranked], relevant);
  }
  return total / queries.length;
}
