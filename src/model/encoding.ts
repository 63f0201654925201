/** From documents to an encoder's vectors: one for each passage, so that nothing of a long document is cut off. */
import type { EncodeOptions, Encoder, EncoderIdentity, TextEncoder } from '../encoders/contract.js';
import { LatentError, quote } from '../errors.js';
import { denseMatrix, rowOf, type DenseMatrix } from '../math/matrix.js';
import { toUnitRows } from '../math/k-means.js';
import { sampleOf } from '../math/random.js';
import { denseRows } from '../math/row-blocks.js';
import { centreOf } from '../plugins/clustering/meanings.js';
import {
  metadataOf,
  pagesOf,
  passageVectorsOf,
  textOf,
  withText,
  type Documents,
  type ModelDocument,
} from './documents.js';
import { cutPassages } from './passages.js';

/**
 * A passage is counted in words, and a word can be of any length. A piece of 2,000 characters has at most 8,000 bytes,
 * and so stays within the 8,192 tokens that a service takes.
 */
const PIECES = /[^]{1,2000}/gu;
/** The largest encoders in use have 4,096. */
const MOST_DIMENSIONS = 16_384;
/** The mean of this many vectors stands for the mean of all. */
const CENTRE_SAMPLE = 4096;
/** So many documents go to an encoder together, which keeps all its cores or connections busy. */
export const ENCODED_TOGETHER = 1024;

/** A document that has this goes to no encoder, and counts as having no vector. */
export const UNENCODED = { passageVectors: denseMatrix(0, 0) };

/** The encoder that a model was fitted with. */
export interface EncoderRecord extends EncoderIdentity {
  readonly dimensions: number;
  /** The mean vector of the documents of the fit. */
  readonly centre: Float32Array;
}

export interface EncodingOptions extends EncodeOptions {
  /** The length of the encoder's earlier vectors, if there are any. */
  readonly dimensions?: number;
}

/**
 * For each document, its passages × dimensions, in rows of unit length. One that is blank, or brought no vector, has
 * no rows. If any vector is faulty, it gives none.
 */
export async function encodeDocuments(
  encoder: Encoder,
  documents: readonly ModelDocument[],
  options: EncodingOptions,
): Promise<DenseMatrix[]> {
  const given =
    'field' in encoder
      ? documents.map((document) => broughtBy(document, encoder.field))
      : await encodePassages(encoder, documents, options);
  let { dimensions } = options;
  return given.map((vectors, row) => {
    for (const vector of vectors) {
      const fault = faultOf(vector, dimensions);
      if (fault)
        throw new LatentError(
          'field' in encoder ? 'BAD_INPUT' : 'ENCODER_FAILED',
          `The vector from ${quote(encoder.name)} for the text ${quote(textOf(documents[row]))} ${fault}.`,
        );
      dimensions = (vector as ArrayLike<number>).length;
    }
    return unitRows(vectors as ArrayLike<number>[]);
  });
}

/** The vectors of each document's passages. A passage that occurs twice is encoded once. */
async function encodePassages(
  encoder: TextEncoder,
  documents: readonly ModelDocument[],
  options: EncodeOptions,
): Promise<unknown[][]> {
  const passages = documents.map(textOf).map((text) =>
    cutPassages(text)
      .flatMap(({ start, end }) => text.slice(start, end).toWellFormed().match(PIECES) ?? [])
      .filter((piece) => piece.trim()),
  );
  const texts = [...new Set(passages.flat())];
  const vectors = texts.length > 0 ? await encoder.encode(texts, options) : [];
  if (vectors.length !== texts.length)
    throw new LatentError(
      'ENCODER_FAILED',
      `The encoder ${quote(encoder.name)} gave ${vectors.length} vectors for ${texts.length} texts.`,
    );
  const byText = new Map(texts.map((text, row) => [text, vectors[row]]));
  return passages.map((own) => own.map((text) => byText.get(text)));
}

/** A table's cell holds a vector as text, as JSON or NumPy writes it. */
function broughtBy(document: ModelDocument, field: string): unknown[] {
  const value = metadataOf(document)[field] ?? '';
  if (typeof value !== 'string') return [value];
  const numbers = value.match(/[^\s,()[\]{}]+/g);
  return numbers ? [numbers.map(Number)] : [];
}

function faultOf(vector: unknown, dimensions?: number): string | undefined {
  if (!Array.isArray(vector) && !ArrayBuffer.isView(vector)) return 'is no list of numbers';
  const numbers = vector as number[];
  const { length } = numbers;
  if (length === 0 || length > MOST_DIMENSIONS)
    return `has ${length} numbers, and not 1 to ${MOST_DIMENSIONS}`;
  if (length !== (dimensions ?? length)) return `has ${length} numbers, where the others have ${dimensions}`;
  const wrong = numbers.findIndex(
    (value) => typeof value !== 'number' || !Number.isFinite(Math.fround(value)),
  );
  return wrong < 0 ? undefined : `holds ${quote(numbers[wrong])}, which is no finite number`;
}

function unitRows(vectors: readonly ArrayLike<number>[]): DenseMatrix {
  const matrix = denseMatrix(vectors.length, vectors[0]?.length ?? 0);
  vectors.forEach((vector, row) => rowOf(matrix, row).set(vector));
  return toUnitRows(matrix);
}

/** The documents with their passages' vectors. Those that have them already are not encoded again. */
export async function* withVectors(
  documents: Documents,
  encoder: Encoder,
  options: EncodingOptions,
): AsyncGenerator<ModelDocument[]> {
  let { dimensions } = options;
  for await (const page of pagesOf(documents)) {
    for (let from = 0; from < page.length; from += ENCODED_TOGETHER) {
      const part = page.slice(from, from + ENCODED_TOGETHER);
      const unseen = part.filter((document) => !passageVectorsOf(document));
      const vectors = await encodeDocuments(encoder, unseen, { ...options, dimensions });
      dimensions ??= vectors.find(({ rows }) => rows > 0)?.columns;
      let next = 0;
      yield part.map((document) =>
        passageVectorsOf(document)
          ? document
          : {
              ...(typeof document === 'string' ? { text: document } : document),
              passageVectors: vectors[next++],
            },
      );
    }
  }
}

/** The length of the vectors that these documents have, if any has one. */
export const dimensionsOf = (documents: readonly ModelDocument[]): number | undefined =>
  documents.map(passageVectorsOf).find((vectors) => vectors?.rows)?.columns;

/** What a model records of the encoder whose vectors these documents have. */
export function recordOf({ name, revision }: Encoder, documents: readonly ModelDocument[]): EncoderRecord {
  const dimensions = dimensionsOf(documents);
  if (dimensions) {
    const sample = sampleOf(documents.length, CENTRE_SAMPLE, 1).map((row) => documents[row]);
    return { name, revision, dimensions, centre: centreOf(documentVectors(sample, { name, dimensions })) };
  }
  throw new LatentError(
    'BAD_INPUT',
    `No document has a vector from ${quote(name)}. Check the name of the field, and that it was imported as metadata.`,
  );
}

/** Documents × dimensions: the mean direction of each one's passages, or zeros if it has none. */
export function documentVectors(
  documents: readonly ModelDocument[],
  { name, dimensions }: Pick<EncoderRecord, 'name' | 'dimensions'>,
): DenseMatrix {
  const vectors = denseMatrix(documents.length, dimensions);
  documents.forEach((document, row) => {
    const { rows, columns, values } = passageVectorsOf(document)!;
    if (rows > 0 && columns !== dimensions)
      throw new LatentError(
        'ENCODER_FAILED',
        `The vectors from ${quote(name)} have ${columns} numbers, where the model's had ${dimensions}. Fit again.`,
      );
    const total = rowOf(vectors, row);
    for (let start = 0; start < values.length; start += dimensions)
      for (let k = 0; k < dimensions; k++) total[k] += values[start + k];
  });
  return toUnitRows(vectors);
}

/** One of a document's `parts`, with this `text`. It has the vectors of the encoded passages that lie at about its place. */
export function partOf(document: ModelDocument, text: string, part: number, parts: number): ModelDocument {
  const passages = passageVectorsOf(document);
  if (!passages) return withText(document, text);
  const from = Math.floor((part * passages.rows) / parts);
  const to = Math.ceil(((part + 1) * passages.rows) / parts);
  return withText(document, text, denseRows(passages, from, to));
}
