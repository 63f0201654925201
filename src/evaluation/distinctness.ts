/** Whether the topics of a model differ from one another. */
import { sum } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import type { TokenStream } from '../model/token-stream.js';
import type { TopicModel } from '../model/topic-model.js';
import { pacer } from '../pacer.js';
import { indexTopics, pairNpmi, type TermLists } from './coherence.js';
import { Cooccurrence, type Windows } from './cooccurrence.js';

/** How many terms stand for a topic in `separation`. They are weighted, so the last count for little. */
const TELLING_TERMS = 30;
/** A pair that n documents share counts (n − 1) / (n + this), or topics would gain by learning single documents. */
const DOUBT = 10;
/** Topics with this many texts each count half. With fewer, their terms occur together by chance. Chosen on samples of 341 short texts. */
const HALF_BACKED = 20;

/** The share of the leading terms that are distinct (Dieng, Ruiz and Blei 2020). */
export function diversity(topics: TermLists): number {
  const terms = topics.flat();
  return new Set(terms).size / terms.length;
}

/** What a topic gives to a term: p(w, z), or for a signed model the square of its coordinate. */
function masses({ factors: { terms, strengths }, probabilistic }: TopicModel) {
  const mass = (term: number, topic: number) => {
    const weight = terms.values[term * terms.columns + topic] * strengths[topic];
    return probabilistic ? weight : weight * weight;
  };
  const totals = new Float64Array(terms.rows);
  for (let term = 0; term < terms.rows; term++)
    for (let topic = 0; topic < terms.columns; topic++) totals[term] += mass(term, topic);
  return { mass, share: (term: number, topic: number) => mass(term, topic) / (totals[term] || 1) };
}

/** For each topic, the mean share of its leading terms' mass that it holds: p(z|w), in a probabilistic model. */
export function exclusivity(model: TopicModel, topics: TermLists): number[] {
  const { share } = masses(model);
  return topics.map(
    (terms, topic) => sum(terms.map((term) => share(model.vectorizer.columnOf(term), topic))) / terms.length,
  );
}

/** Each topic's terms of the highest mass × share, which passes over the words that all topics use. */
function tellingTerms(model: TopicModel): { topics: TermLists; weights: number[][] } {
  const { mass, share } = masses(model);
  const { terms } = model.data.vocabulary;
  const scores = new Float64Array(terms.length);
  const weights: number[][] = [];
  const topics = Array.from({ length: model.topicCount }, (_, topic) => {
    for (let term = 0; term < scores.length; term++) scores[term] = mass(term, topic) * share(term, topic);
    const best = topIndices(scores, TELLING_TERMS, (term) => scores[term] > 0);
    const total = sum(best.map((term) => scores[term]));
    weights.push(best.map((term) => scores[term] / total));
    return best.map((term) => terms[term]);
  });
  return { topics, weights };
}

/** For each two topics, the weighted mean of the positive NPMI between a term of one and a term of the other. */
async function affinities(model: TopicModel, stream: TokenStream, options: Windows, signal?: AbortSignal) {
  const { topics, weights } = tellingTerms(model);
  const { terms, places } = indexTopics(topics);
  const counts = new Cooccurrence(stream, terms, options);
  const documents = new Cooccurrence(stream, terms, { window: Infinity });
  const { occurrences, windows } = counts;
  const sums = topics.map(() => new Float64Array(topics.length));
  const pace = pacer(signal);
  for (let a = 0; a < terms.length; a++) {
    const shared = counts.sharedWith(a);
    const support = documents.sharedWith(a);
    for (let b = 0; b < terms.length; b++) {
      if (shared[b] === 0) continue;
      const npmi = pairNpmi(shared[b] / windows, occurrences[a] / windows, occurrences[b] / windows);
      const value = (npmi * (support[b] - 1)) / (support[b] + DOUBT);
      if (value <= 0) continue;
      for (const p of places[a])
        for (const q of places[b])
          if (p !== q) sums[p.topic][q.topic] += value * weights[p.topic][p.rank] * weights[q.topic][q.rank];
    }
    await pace();
  }
  // Within a topic no term is paired with itself, so the weights of the pairs fall short of 1.
  weights.forEach((own, topic) => (sums[topic][topic] /= Math.max(1e-9, 1 - sum(own.map((w) => w * w)))));
  return sums;
}

/**
 * For each topic, how much more its terms occur with one another than with those of its nearest rival, times ln K.
 *
 * With too few topics, each joins terms that do not occur together. With too many, two topics divide terms that
 * do, and are each other's rivals; the more cohesive of them loses only half, as one of the two is needed. The
 * factor ln K is what naming one of K topics can tell, and keeps a model from winning by covering little. It is
 * discounted where topics have few texts each, or a small corpus would favour the most topics.
 */
export async function separation(
  model: TopicModel,
  stream: TokenStream,
  windows: Windows = { window: 10 },
  signal?: AbortSignal,
): Promise<number[]> {
  const all = await affinities(model, stream, windows, signal);
  const { texts } = model.report;
  const worth = (Math.log(all.length) * texts) / (texts + HALF_BACKED * all.length);
  return all.map((row, topic) => {
    const rivalry = row.reduce((most, affinity, rival) => {
      if (rival === topic) return most;
      return Math.max(most, all[rival][rival] > row[topic] ? affinity : affinity / 2);
    }, 0);
    return Math.max(0, row[topic] - rivalry) * worth;
  });
}
