// Text to counts, beside scikit-learn's CountVectorizer. Both run on one thread; each time is the best of three.
import assert from 'node:assert/strict';
import { sum } from '#dist/math/matrix';
import { Analyzer } from '#dist/text/analyzer';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { readRecords, textOf } from './support/data.js';
import { printTable, timed } from './support/measure.js';
import { hasPeers, runPeer } from './support/peers.js';

const RUNS = 3;

async function measure(name, texts, pipeline, peer) {
  const { analysis } = resolvePipeline(pipeline);
  let [seconds, matrix] = [Infinity];
  for (let run = 0; run < RUNS; run++) {
    const counted = await timed(() => countTerms(texts, analysis));
    [seconds, matrix] = [Math.min(seconds, counted.seconds), counted.result.matrix];
  }
  const characters = sum(texts.map((text) => text.length));
  const row = { case: name, terms: matrix.columns, seconds, 'M characters/s': characters / seconds / 1e6 };
  if (!peer || !hasPeers) return row;

  const theirs = runPeer('counting', { texts, options: peer.options, runs: RUNS });
  if (peer.sameTokens)
    assert.deepEqual([matrix.columns, matrix.values.length, sum(matrix.values)], theirs.totals);
  const peerSeconds = Math.min(...theirs.seconds);
  return { ...row, CountVectorizer: peerSeconds, 'times as fast': peerSeconds / seconds };
}

const news = readRecords('20news').map(textOf);
// The two tokenizers differ on don't, C++, 3.14, .NET, snake_case and a few symbols. With spaces for those
// signs they agree exactly, and CountVectorizer keeps its default pattern, which is faster than an imitation of ours.
const plainNews = news.map((text) => text.replace(/['+#_]|[.,](?=\d|net)|[^\0-\x7f]/gi, ' '));
const plainWords = { preset: 'PRETOKENIZED', tokenizer: 'WORDS', normalize: true, minTokenLength: 2 };
const hotels = readRecords('sentiment-zh-hotel').map(textOf);

printTable('Text to counts', [
  await measure('20 Newsgroups, the same tokens', plainNews, plainWords, { options: {}, sameTokens: true }),
  await measure(
    '20 Newsgroups, STANDARD (the peer does not clean or stem)',
    news,
    {},
    { options: { stop_words: 'english' } },
  ),
  await measure('5,000 posts of it, COLLOCATIONS', news.slice(0, 5000), { features: 'COLLOCATIONS' }),
  await measure('Question titles, STANDARD', readRecords('questions-en-titles').map(textOf), {}),
  await measure('Chinese reviews, STANDARD', hotels, {}),
  await measure('Chinese reviews, TWO_WAY_MATCHING', hotels, { segmenter: 'TWO_WAY_MATCHING' }),
]);

const { analysis } = resolvePipeline();
const REQUESTS = 20_000;
const { seconds } = await timed(() => {
  for (let i = 0; i < REQUESTS; i++) new Analyzer(analysis).tokens('How do I sort a list of strings in C++?');
});
printTable('One short text', [{ case: 'a new analyzer', microseconds: (1e6 * seconds) / REQUESTS }]);
