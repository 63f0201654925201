/** A new model from an older one's factors, with no refit. A topic that is not touched keeps its terms to the bit. */
import { LatentError } from '../errors.js';
import {
  columnOf,
  denseMatrix,
  dot,
  isSparse,
  rowOf,
  sum,
  type DenseMatrix,
  type Matrix,
} from '../math/matrix.js';
import { buildRows } from '../math/sparse-builder.js';
import type { ModelDocument } from '../model/documents.js';
import { MAX_LABEL_LENGTH, type Labels } from '../model/labels.js';
import type { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import type { Factors, RunContext } from '../plugins/contract.js';
import { checkedFactors, withThreads } from '../plugins/host.js';
import { changesOf, checkEdits, topicEdits, type TopicEdits } from './edits.js';
import { splitTopic, type SplitSource } from './split.js';

/** A topic of the new model. */
interface NewTopic {
  /** The older topics that it comes from. */
  readonly sources: readonly number[];
  /** How much of each it holds: 1, but for a part of a split. */
  readonly share: number;
  /** For a part of a split, how much it holds of each term. */
  readonly termShares?: Float32Array;
}

/** Merges, splits or drops topics, or reduces their number. A split needs the `documents` of the fit. */
export function editTopics(
  model: TopicModel,
  edits: TopicEdits,
  documents?: readonly ModelDocument[],
  context: Partial<RunContext> = {},
): Promise<TopicModel> {
  return editModel(model, edits, withThreads(context), async () => {
    if (!documents) throw new LatentError('BAD_INPUT', 'A split needs documents. Pass those of the fit.');
    const mixtures = await model.foldIn(documents, context);
    return { mixtures, documents: async (rows) => rows.map((row) => documents[row]) };
  });
}

/** `open` is called if there is a topic to split. */
export async function editModel(
  older: TopicModel,
  given: TopicEdits,
  context: RunContext,
  open: () => Promise<SplitSource>,
): Promise<TopicModel> {
  const edits = parseOptions(topicEdits, given, 'edits');
  checkEdits(older, edits);
  const topics: NewTopic[] = [];
  let source: SplitSource | undefined;
  for (const { topics: sources, into } of await changesOf(older, edits)) {
    if (into === 1) {
      topics.push({ sources, share: 1 });
      continue;
    }
    const shares = await splitTopic(older, sources[0], into, (source ??= await open()), context);
    const terms = columnOf(older.factors.terms, sources[0]);
    for (let part = 0; part < into; part++) {
      const termShares = columnOf(shares, part);
      topics.push({ sources, share: dot(terms, termShares) / sum(terms), termShares });
    }
  }

  const { plugin, data, report } = older;
  const state = plugin.fromFactors!(
    factorsOf(topics, older.factors),
    data.state,
    originsOf(topics, older.topicCount),
  );
  await checkedFactors(plugin, state, { rows: report.texts, columns: report.terms }, topics.length);
  const model = older.with({
    options: { ...data.options, topics: topics.length },
    state,
    report: {
      ...report,
      warnings: report.warnings.filter(
        ({ code, topic }) => topic === undefined && code !== 'LABELS_NOT_CARRIED',
      ),
      notes: report.notes.filter(({ code }) => code !== 'TOPICS_CHOSEN'),
    },
    edited: true,
    automaticLabels: untouchedLabels(topics, older),
  });
  return model.withLabels(ownLabels(topics, older, model));
}

function originsOf(topics: readonly NewTopic[], olderCount: number): DenseMatrix {
  const origins = denseMatrix(olderCount, topics.length);
  topics.forEach(({ sources, share }, topic) =>
    sources.forEach((source) => (rowOf(origins, source)[topic] = share)),
  );
  return origins;
}

function factorsOf(topics: readonly NewTopic[], older: Factors): Factors {
  const wholes = topics.map(({ sources }) => sum(sources.map((source) => older.strengths[source])));
  const weights = topics.map(({ share }, topic) => share * wholes[topic]);
  const total = sum(weights);
  // A merged topic is the mean of its sources, by their strengths.
  const blends = topics.map(({ sources }, topic) =>
    sources.map((source) => ({
      source,
      weight: wholes[topic] > 0 ? older.strengths[source] / wholes[topic] : 1 / sources.length,
    })),
  );
  const terms = blended(older.terms, blends) as DenseMatrix;
  topics.forEach(({ share, termShares }, topic) =>
    termShares?.forEach(
      (termShare, term) => (terms.values[term * terms.columns + topic] *= termShare / share),
    ),
  );
  // The parts of a split keep the whole's p(d|z). Documents get their mixtures by fold-in, and never from this.
  return {
    terms,
    documents: blended(older.documents, blends),
    strengths: Float64Array.from(weights, (weight) => weight / total),
  };
}

/** A matrix of the same kind, with a column for each blend of the columns of `matrix`. */
function blended(matrix: Matrix, blends: readonly (readonly { source: number; weight: number }[])[]): Matrix {
  const targets = Array.from({ length: matrix.columns }, () => [] as { target: number; weight: number }[]);
  blends.forEach((blend, target) =>
    blend.forEach(({ source, weight }) => targets[source].push({ target, weight })),
  );
  const { rows, columns, values } = matrix;
  if (isSparse(matrix)) {
    return buildRows(rows, blends.length, (builder, row) => {
      for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++)
        for (const { target, weight } of targets[matrix.indices[i]]) builder.add(target, weight * values[i]);
    });
  }
  const result = denseMatrix(rows, blends.length);
  for (let row = 0; row < rows; row++) {
    for (let source = 0; source < columns; source++) {
      for (const { target, weight } of targets[source])
        result.values[row * result.columns + target] += weight * values[row * columns + source];
    }
  }
  return result;
}

/** An automatic label depends on the other topics too, so those of the untouched topics are written down. */
function untouchedLabels(topics: readonly NewTopic[], older: TopicModel): Labels {
  return Object.fromEntries(
    topics.flatMap(({ sources, termShares }, topic) =>
      sources.length > 1 || termShares ? [] : [[topic, older.topics[sources[0]].automaticLabel]],
    ),
  );
}

/** A merged topic has the user's labels of all its sources, and a part has the whole's before its own terms. */
function ownLabels(topics: readonly NewTopic[], older: TopicModel, model: TopicModel): Labels {
  return Object.fromEntries(
    topics.flatMap(({ sources, termShares }, topic) => {
      const joined = [...new Set(sources.flatMap((source) => older.data.labels?.[source] ?? []))].join(' + ');
      const label = termShares ? `${joined}: ${model.topics[topic].automaticLabel}` : joined;
      return joined ? [[topic, label.slice(0, MAX_LABEL_LENGTH).toWellFormed()]] : [];
    }),
  );
}
