/** What the language tasks read from the database: annotators, their data, and the texts of documents. */
import { contentOf } from '../../content.js';
import { Reader, type AnnotateOptions } from '../../linguistics/reader.js';
import type { Rules } from '../../linguistics/rules.js';
import { TrainedAnnotator } from '../../linguistics/training/annotator.js';
import { bytesIn } from '../../runtime/byte-cache.js';
import type { Store } from '../../runtime/task.js';
import {
  INPUT_ATTEMPT,
  readArtifact,
  readArtifactBytes,
  type ArtifactOwner,
} from '../../storage/artifacts.js';
import { documentPages } from '../../storage/document-reader.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';

export const ANNOTATOR_ARTIFACT = 'annotator';

/** Labelled data is too large for a job's settings, which every listing reads, so it waits in this artifact. */
export const INPUT_ARTIFACT = 'input';

export const readInput = <Input>({ connection }: Store, id: string) =>
  readArtifact<Input>(connection, { id, attempt: INPUT_ATTEMPT }, INPUT_ARTIFACT);

/** Loads an annotator that has succeeded, in a task or on the request thread. */
export function loadAnnotator({ connection, cache }: Store, owner: ArtifactOwner): Promise<TrainedAnnotator> {
  return cache.get(
    `${owner.id} annotator`,
    async () => TrainedAnnotator.load(await readArtifactBytes(connection, owner, ANNOTATOR_ARTIFACT)),
    ({ data }) => 2 * bytesIn(data),
  );
}

/** What a thread needs to make a reader. */
export interface ReaderOrder extends Pick<AnnotateOptions, 'maxItems'> {
  readonly annotators: readonly ArtifactOwner[];
  readonly rules?: Rules;
}

export async function loadReader(store: Store, order: ReaderOrder): Promise<Reader> {
  const annotators = await Promise.all(order.annotators.map((owner) => loadAnnotator(store, owner)));
  return new Reader({ ...order, annotators });
}

/** Some documents of a snapshot, by their ascending positions. */
export interface DocumentSample {
  readonly snapshot: Snapshot;
  readonly positions: Int32Array;
}

/** The position and content of each document, in order. */
export async function* sampleTexts(
  { connection }: Store,
  { snapshot, positions }: DocumentSample,
): AsyncGenerator<[number, string]> {
  type Row = { title: string | null; text: string };
  for await (const page of documentPages<Row>(connection, snapshot, sql`title, text`, positions))
    // A blank line makes the title a sentence of its own.
    for (const { position, title, text } of page) yield [position, contentOf({ title, text: `\n${text}` })];
}
