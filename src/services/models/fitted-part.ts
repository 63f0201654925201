/** Which documents of a corpus a fit is of, and the mixtures of the others. */
import type { ModelSettings } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import type { DenseMatrix } from '../../math/matrix.js';
import { sampleOf } from '../../math/random.js';
import { storedMixtures } from '../../model/mixtures.js';
import { leadingTopicOfEach, type TopicModel } from '../../model/topic-model.js';
import type { TaskContext } from '../../runtime/task.js';
import { documentFilter } from '../../storage/document-filter.js';
import { selectPositions } from '../../storage/document-selection.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { modelPages } from '../encoders/stored-vectors.js';
import { loadOlder, type StoredMixtures } from './stored-model.js';

/** A fold-in holds the counts of this many documents at a time. */
const FOLDED_DOCUMENTS = 50_000;

type Part = Pick<ModelSettings, 'filter' | 'ofTopic' | 'sampleSize' | 'options'>;

/** The positions of the documents that meet the filter, lie in the topic and are drawn for the sample. */
export async function fittedPositions(
  context: TaskContext,
  snapshot: Snapshot,
  { filter, ofTopic, sampleSize, options }: Part,
): Promise<Int32Array> {
  const filtered = await selectPositions(context, snapshot, documentFilter.parse(filter ?? {}));
  const part = ofTopic ? await ledBy(context, snapshot, ofTopic, filtered) : filtered;
  if (part.length === 0 && (filter || ofTopic)) {
    const condition = [filter && 'meets the filter', ofTopic && `is led by topic ${ofTopic.index}`].filter(
      Boolean,
    );
    throw new LatentError('EMPTY_CORPUS', `No document ${condition.join(' and ')}. Choose a larger part.`);
  }
  if (sampleSize === undefined) return part;
  return Int32Array.from(sampleOf(part.length, sampleSize, options.seed), (row) => part[row]);
}

async function ledBy(
  context: TaskContext,
  snapshot: Snapshot,
  { model, index }: NonNullable<Part['ofTopic']>,
  positions: Int32Array,
): Promise<Int32Array> {
  const older = await loadOlder(context, model, 'ofTopic');
  const leaders = await leadingTopicOfEach(foldInPositions(context, snapshot, older, positions));
  return positions.filter((_, row) => leaders[row] === index);
}

/** The mixtures of the documents at `positions`, by default all, as they are stored with a model. */
export async function foldInCorpus(
  context: TaskContext,
  snapshot: Snapshot,
  model: TopicModel,
  part?: Int32Array,
): Promise<StoredMixtures> {
  const positions = part ?? (await selectPositions(context, snapshot));
  const batches = foldInPositions(context, snapshot, model, positions);
  return { positions, mixtures: await storedMixtures(batches, positions.length, model) };
}

/** The mixtures of the documents at `positions`, in batches, in memory that does not grow with their number. */
async function* foldInPositions(
  context: TaskContext,
  snapshot: Snapshot,
  model: TopicModel,
  positions: Int32Array,
): AsyncGenerator<DenseMatrix> {
  const { threads } = context;
  for (let from = 0; from < positions.length; from += FOLDED_DOCUMENTS) {
    const pages = modelPages(context, snapshot, model, positions.subarray(from, from + FOLDED_DOCUMENTS));
    yield* model.project((await model.read(pages, { threads })).input, { threads });
  }
}
