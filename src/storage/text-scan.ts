/**
 * Finds the documents that hold a string. The text is kept in the cache in lower case, a step at a time, and searched
 * there: the database needs over ten times as long, and its idea of case depends on its locale.
 */
import { contentOf } from '../content.js';
import { sum } from '../math/matrix.js';
import { bisect } from '../math/ranking.js';
import { pacer } from '../pacer.js';
import { documentSteps, within, type Step } from './document-steps.js';
import type { DocumentSource, Snapshot } from './snapshot.js';
import { query, sql, type Connection } from './sql.js';

/** The documents of one step, one after another in UTF-8. */
interface TextBlock {
  readonly bytes: Buffer;
  readonly positions: Int32Array;
  readonly ends: Int32Array;
}

/** No text in UTF-8 has this byte, so no match runs from one document into the next. */
const SEPARATOR = Buffer.of(0xff);
/** Text past so many bytes is read afresh each time, so that it does not push the models out. */
const CACHED_BYTES = 128 * 2 ** 20;

/** Greek writes one letter in two ways, by its place in the word. */
const folded = (text: string) => Buffer.from(text.toLowerCase().replaceAll('ς', 'σ'));

/** The positions of the documents, or of those among `only`, whose title or text has `text` in any letter case. */
export async function scanText(
  source: DocumentSource,
  snapshot: Snapshot,
  text: string,
  { only, signal }: { only?: Int32Array; signal?: AbortSignal },
): Promise<Int32Array> {
  const pace = pacer(signal);
  const needle = folded(text);
  const found: number[] = [];
  for (const step of await textSteps(source, snapshot, signal)) {
    const wanted = only && new Set(within(only, step));
    if (wanted?.size === 0) continue;
    for (const position of positionsWith(needle, await step.block()))
      if (wanted?.has(position) ?? true) found.push(position);
    await pace();
  }
  return Int32Array.from(found);
}

/** Reads the text into the cache so that the first scan need not, if all of it would stay there and is within `bytes`. */
export async function keepText(
  source: DocumentSource,
  snapshot: Snapshot,
  { bytes, signal }: { bytes: number; signal: AbortSignal },
): Promise<void> {
  const steps = await textSteps(source, snapshot, signal);
  if (sum(steps.map((step) => step.bytes)) > Math.min(bytes, CACHED_BYTES)) return;
  for (const step of steps) await step.block();
}

async function textSteps({ connection, cache }: DocumentSource, snapshot: Snapshot, signal?: AbortSignal) {
  const steps = await cache.atRevision(`${snapshot.corpusId} steps`, snapshot.revision, async () => {
    const all: Step[] = [];
    for await (const step of documentSteps(connection, snapshot, { signal })) all.push(step);
    return all;
  });
  let room = CACHED_BYTES;
  return steps.map((step) => {
    const isKept = (room -= step.bytes) >= 0;
    const read = () => readBlock(connection, step, signal);
    const key = `${snapshot.corpusId} text ${step.start} ${step.end} ${step.stamp}`;
    return { ...step, block: () => (isKept ? cache.get(key, read) : read()) };
  });
}

async function readBlock(connection: Connection, { rows }: Step, signal?: AbortSignal): Promise<TextBlock> {
  const documents = await query<{ position: number; title: string | null; text: string }>(
    connection,
    sql`SELECT position, title, text ${rows} ORDER BY position`,
    signal,
  );
  const texts = documents.map((document) => folded(contentOf(document)));
  let end = 0;
  return {
    bytes: Buffer.concat(texts.flatMap((text) => [text, SEPARATOR])),
    positions: Int32Array.from(documents, ({ position }) => position),
    ends: Int32Array.from(texts, (text) => (end += text.length + SEPARATOR.length)),
  };
}

function* positionsWith(needle: Buffer, { bytes, positions, ends }: TextBlock): Generator<number> {
  for (let at = bytes.indexOf(needle); at >= 0;) {
    const document = bisect(0, ends.length, (i) => ends[i] <= at);
    yield positions[document];
    at = bytes.indexOf(needle, ends[document]);
  }
}
