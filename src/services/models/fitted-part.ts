/** Which documents of a corpus a fit is of, and those documents as it takes them. */
import { hash } from 'node:crypto';
import type { ModelSettings } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import type { DenseMatrix } from '../../math/matrix.js';
import { sampleOf } from '../../math/random.js';
import { textOf, type ModelDocument } from '../../model/documents.js';
import { needsTexts } from '../../model/extras.js';
import { storedMixtures } from '../../model/mixtures.js';
import { prepareCorpus, type PreparedCorpus } from '../../model/preparation.js';
import { leadingTopicOfEach, type TopicModel } from '../../model/topic-model.js';
import type { TaskContext } from '../../runtime/task.js';
import { readDerived, writeDerived } from '../../storage/derived.js';
import { documentFilter } from '../../storage/document-filter.js';
import { selectPositions } from '../../storage/document-selection.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { VERSION } from '../../version.js';
import { modelPages, type ModelReader } from '../encoders/stored-vectors.js';
import { loadOlder, type StoredMixtures } from './stored-model.js';

/** Text is read several times for a fit. Up to this much is kept meanwhile, and more is fetched again. */
const KEPT_CHARACTERS = 100_000_000;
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

/** Gives the documents at `positions` as often as it is called. */
export function documentReader(
  context: TaskContext,
  snapshot: Snapshot,
  positions: Int32Array,
  reader: ModelReader = {},
): () => AsyncGenerator<readonly ModelDocument[]> {
  let kept: (readonly ModelDocument[])[] | undefined;
  return async function* () {
    if (kept) return yield* kept;
    const pages: (readonly ModelDocument[])[] = [];
    let characters = 0;
    for await (const page of modelPages(context, snapshot, reader, positions)) {
      for (const document of page) characters += textOf(document).length;
      if (characters <= KEPT_CHARACTERS) pages.push(page);
      else pages.length = 0;
      yield page;
    }
    if (characters <= KEPT_CHARACTERS) kept = pages;
  };
}

/** The documents at `positions`, by default all, as a fit with these settings takes them. Later tasks reuse them. */
export async function preparedCorpus(
  context: TaskContext,
  snapshot: Snapshot,
  settings: Parameters<typeof prepareCorpus>[1],
  { positions, plugin, encoder }: ModelReader & { positions?: Int32Array } = {},
): Promise<PreparedCorpus> {
  const part = positions ?? (await selectPositions(context, snapshot));
  const { pipeline, passageWords, keepCopies = false, keepBoilerplate = false } = settings;
  const reading = JSON.stringify([
    pipeline.analysis,
    passageWords,
    keepCopies,
    keepBoilerplate,
    plugin?.needs,
    encoder && [encoder.name, encoder.revision],
  ]);
  const key = `${snapshot.corpusId} prepared ${hash('sha256', reading)} ${hash('sha256', part)}`;
  const hold = plugin && needsTexts(plugin, encoder);
  const prepare = () =>
    prepareCorpus(documentReader(context, snapshot, part, { plugin, encoder }), settings, {
      threads: context.threads,
      hold,
    });
  return context.cache.atRevision(key, snapshot.revision, async () => {
    const worthKeeping =
      !hold && part.length >= LEAST_KEPT && part.length === (await selectPositions(context, snapshot)).length;
    return worthKeeping
      ? keptWithCorpus(context, snapshot, `counts ${VERSION} ${hash('sha256', reading)}`, prepare)
      : prepare();
  });
}

/** Counts are stored for a corpus of at least this many documents. A smaller one is counted about as fast as they would load. */
const LEAST_KEPT = 1000;

/** Counts outlive the process. They serve one revision only, since copies, languages and spellings depend on all documents. */
async function keptWithCorpus(
  { connection }: TaskContext,
  { corpusId, revision }: Snapshot,
  key: string,
  prepare: () => Promise<PreparedCorpus>,
): Promise<PreparedCorpus> {
  const stored = await readDerived<PreparedCorpus>(connection, { corpusId, key }, revision);
  if (stored) return stored.data;
  const corpus = await prepare();
  // The fit goes on meanwhile, and does not depend on this.
  writeDerived(connection, { corpusId, key }, { revision, data: corpus }).catch(() => {});
  return corpus;
}
