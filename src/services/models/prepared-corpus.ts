/** Stored documents as a fit takes them. What is worked out from a whole corpus is kept with it, for later fits. */
import { hash } from 'node:crypto';
import { textOf, type ModelDocument } from '../../model/documents.js';
import { needsTexts } from '../../model/extras.js';
import { prepareCorpus, type PreparedCorpus } from '../../model/preparation.js';
import { findRepetition, type Repetition } from '../../model/repetition.js';
import type { TaskContext } from '../../runtime/task.js';
import { readDerived, writeDerived } from '../../storage/derived.js';
import { selectPositions } from '../../storage/document-selection.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { VERSION } from '../../version.js';
import { modelPages, type ModelReader } from '../encoders/stored-vectors.js';

/** Text is read several times for a fit. Up to this much is kept meanwhile, and more is fetched again. */
const KEPT_CHARACTERS = 100_000_000;
/** Fewer documents than this are read again about as fast as their results would load. */
const LEAST_KEPT = 1000;

/** The documents at `positions`, by default all, as a fit with these settings takes them. Later tasks reuse them. */
export async function preparedCorpus(
  context: TaskContext,
  snapshot: Snapshot,
  settings: Parameters<typeof prepareCorpus>[1],
  { positions, plugin, encoder }: ModelReader & { positions?: Int32Array } = {},
): Promise<PreparedCorpus> {
  const part = positions ?? (await selectPositions(context, snapshot));
  const { pipeline, passageWords, keepCopies = false, keepBoilerplate = false } = settings;
  const reading = hash(
    'sha256',
    JSON.stringify([
      pipeline.analysis,
      passageWords,
      keepCopies,
      keepBoilerplate,
      plugin?.needs,
      encoder && [encoder.name, encoder.revision],
    ]),
  );
  const hold = plugin && needsTexts(plugin, encoder);
  async function prepare() {
    const read = documentReader(context, snapshot, part, { plugin, encoder });
    const repetition = await repetitionAmong(context, snapshot, part, read);
    return prepareCorpus(read, settings, { threads: context.threads, hold, repetition });
  }
  const key = `${snapshot.corpusId} prepared ${reading} ${hash('sha256', part)}`;
  return context.cache.atRevision(key, snapshot.revision, () =>
    hold ? prepare() : keptIfWhole(context, snapshot, part, `counts and rows ${VERSION} ${reading}`, prepare),
  );
}

/** The copies and boilerplate among the documents at `positions`. They are the same for every pipeline. */
export function repetitionAmong(
  context: TaskContext,
  snapshot: Snapshot,
  positions: Int32Array,
  read = documentReader(context, snapshot, positions),
): Promise<Repetition> {
  return keptIfWhole(context, snapshot, positions, `repetition ${VERSION}`, () => findRepetition(read));
}

/** It outlives the process, but serves one revision only, since copies, languages and spellings depend on all documents. */
async function keptIfWhole<Data>(
  context: TaskContext,
  { corpusId, revision }: Snapshot,
  { length }: Int32Array,
  key: string,
  work: () => Promise<Data>,
): Promise<Data> {
  if (length < LEAST_KEPT || length < (await selectPositions(context, { corpusId, revision })).length)
    return work();
  const stored = await readDerived<Data>(context.connection, { corpusId, key }, revision);
  if (stored) return stored.data;
  const data = await work();
  // The task goes on meanwhile, and does not depend on this.
  writeDerived(context.connection, { corpusId, key }, { revision, data }).catch(() => {});
  return data;
}

/** Gives the documents at `positions` as often as it is called. */
function documentReader(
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
