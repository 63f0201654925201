/** The documents and passages that show a topic best. */
import { contentOf } from '../content.js';
import { ColumnLeaders, type Leaders } from '../math/column-leaders.js';
import { topIndices } from '../math/ranking.js';
import { range } from '../math/row-blocks.js';
import { partOf } from '../model/encoding.js';
import { cutPassages } from '../model/passages.js';
import { sameText, sketchOf } from '../model/sketch.js';
import type { TopicModel } from '../model/topic-model.js';
import { pacer } from '../pacer.js';
import type { Span } from '../text/tokens.js';
import type { Collection, RowSource, SourceDocument } from './collection.js';
import type { ScoredRow } from './document-ranking.js';
import type { Shares } from './shares.js';

/** Its place is in the document's text. */
export type Passage = Span & { readonly text: string };

/** The search for different texts ends after this many documents, and reads them a page at a time. */
const MAX_CANDIDATES = 16_384;
const PAGE = 256;

/** The best examples of a topic: mostly about it, long enough to show it, and none a copy of an earlier one. */
export async function examplesOf(collection: Collection, topic: number, first: number): Promise<ScoredRow[]> {
  const { model, source, answers } = collection;
  for (let depth = first; ; depth *= 4) {
    const ranking = { name: 'examples', topic, topicCount: model.topicCount, first: depth };
    const { rows, scores } = await answers.leaders(ranking, (topics, count) =>
      rankExamples(collection, topics, count),
    );
    const ranked = rows
      .slice(0, depth)
      .flatMap((row, place) => (scores[place] > 0 ? { row, score: scores[place] } : []));
    const examples = await withoutCopies(source, ranked, first);
    if (examples.length === first || ranked.length < depth || depth >= MAX_CANDIDATES) return examples;
  }
}

/** The `first` of some ranked documents that do not repeat an earlier one's text, or nearly so. */
export async function withoutCopies(
  source: RowSource,
  ranked: readonly ScoredRow[],
  first: number,
): Promise<ScoredRow[]> {
  const kept: ScoredRow[] = [];
  const sketches: Uint8Array[] = [];
  const pace = pacer();
  for (let from = 0; from < ranked.length && kept.length < first; from += PAGE) {
    const page = ranked.slice(from, from + PAGE);
    for (const [place, document] of (await source.documents(page.map(({ row }) => row))).entries()) {
      const sketch = sketchOf(document.text || contentOf(document));
      await pace();
      if (sketches.some((other) => sameText(sketch, other))) continue;
      sketches.push(sketch);
      kept.push(page[place]);
    }
  }
  return kept.slice(0, first);
}

/**
 * Ranks documents by their share of each topic, times length/(length + a quarter of the median length): a text of
 * three words is easily all one topic, and shows nothing of it. Documents that go against a signed topic score 0.
 */
async function rankExamples(collection: Collection, topics: Int32Array, count: number): Promise<Leaders[]> {
  const { mixtures, model, source, answers } = collection;
  const lengths = await answers.kept('lengths', async () => new Float32Array(await source.lengths()));
  const sorted = lengths.filter((length) => length > 0).sort();
  const short = sorted[sorted.length >> 1] / 4;
  const search = new ColumnLeaders(topics, Math.min(count, mixtures.rows));
  await collection.forEach(range(mixtures.rows), (row, shares) => {
    if (model.signed) mixtures.row(row).forEach((weight, k) => (shares[k] *= Number(weight > 0)));
    search.offer(row, shares, 0, lengths[row] / (lengths[row] + short));
  });
  return search.finish();
}

/** The passage of a document that has the largest share of a topic. A short text is one passage. */
export async function passageOf(
  { model, shares }: { model: TopicModel; shares: Shares },
  document: SourceDocument,
  topic: number,
): Promise<Passage> {
  const { text } = document;
  const passages = cutPassages(text).map(({ start, end }) => ({ text: text.slice(start, end), start, end }));
  if (passages.length === 1) return passages[0];
  const mixtures = await model.transform(
    passages.map((passage, part) => partOf(document, passage.text, part, passages.length)),
    { threads: 1 },
  );
  const own = new Float32Array(model.topicCount);
  const scores = mixtures.map(({ vector }) =>
    shares.ofDocument(vector, own) ? Math.sign(vector[topic]) * own[topic] : 0,
  );
  return passages[topIndices(scores, 1)[0]];
}
