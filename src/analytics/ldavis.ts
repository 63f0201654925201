import { LatentError } from '../errors.js';
import { columnOf, rowOf, sum } from '../math/matrix.js';
import type { TopicModel } from '../model/topic-model.js';

/**
 * The keyword arguments of `pyLDAvis.prepare`, as pieces of one JSON text. They describe the documents that the
 * model was fitted on, less the empty ones, and they keep the order of its topics. pyLDAvis is left to count
 * from 1: with `start_index=0`, version 3.4.1 draws a term's weights on the wrong circles.
 */
export function ldavisJson(model: TopicModel): Iterable<string> {
  if (model.probabilistic) return pieces(model);
  throw new LatentError(
    'NOT_APPLICABLE',
    `pyLDAvis draws probabilities, and ${model.plugin.name} has none. Export a model of lda or plsa.`,
  );
}

function* pieces({ factors, data }: TopicModel): Generator<string> {
  const { documents, strengths, terms } = factors;
  const { words, frequencies } = data.vocabulary;
  yield `{"sort_topics":false,\n"vocab":${JSON.stringify(words)},\n`;
  yield `"term_frequency":[${frequencies.join()}],\n"topic_term_dists":[`;
  for (let topic = 0; topic < terms.columns; topic++)
    yield `${topic > 0 ? ',' : ''}\n${distribution(columnOf(terms, topic))}`;

  yield '],\n"doc_topic_dists":[';
  const lengths: number[] = [];
  for (let row = 0; row < documents.rows; row++) {
    // p(d, z) = p(d|z)·p(z), whose sum over the topics is the document's part of the corpus.
    const joint = rowOf(documents, row).map((probability, topic) => probability * strengths[topic]);
    if (sum(joint) === 0) continue;
    yield `${lengths.length > 0 ? ',' : ''}\n${distribution(joint)}`;
    lengths.push(Math.max(1, Math.round(sum(joint) * data.report.tokens)));
  }
  yield `],\n"doc_lengths":[${lengths.join()}]}\n`;
}

function distribution(weights: Float32Array): string {
  const total = sum(weights);
  const share = (weight: number) => (total > 0 ? weight / total : 1 / weights.length);
  return `[${Array.from(weights, (weight) => (share(weight) > 0 ? share(weight).toPrecision(7) : 0)).join()}]`;
}
