import { z } from 'zod';
import type { Encoder } from '../encoders/contract.js';
import { LatentError, quote } from '../errors.js';
import { numberFor } from '../maps.js';
import { compactColumns, type DenseMatrix, type SparseMatrix } from '../math/matrix.js';
import type { Random } from '../math/random.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { dimensionsOf, documentVectors, withVectors } from '../model/encoding.js';
import { parseOptions } from '../options.js';
import type { RunContext } from '../plugins/contract.js';
import type { Counts } from '../text/counter.js';
import type { Analysis } from '../text/pipeline.js';
import { toBytes } from '../vectors/meanings.js';
import type { ByteRows } from '../vectors/rows.js';
import { countWithCharacters } from './characters.js';
import { withOneSpelling } from './tag-names.js';

export const question = z.object({
  title: z.string().optional().describe('The title, whose words count for more.'),
  text: z.string().describe('The body.'),
});
export const taggedDocument = question.extend({
  title: z.string().nullish(),
  key: z.string().nullish(),
  tags: z.array(z.string()).nullish(),
  passageVectors: z.custom<DenseMatrix>().optional(),
});

/** A text to suggest tags for. */
export interface Question {
  readonly title?: string | null;
  readonly text: string;
  /** Passages × dimensions, if the tagger's encoder has seen the text already. */
  readonly passageVectors?: DenseMatrix;
}

export interface TaggedDocument extends Question {
  /** Names it in evidence and in feedback. In a fit it defaults to the document's position, from "0". */
  readonly key?: string | null;
  readonly tags?: readonly string[] | null;
}

/** Documents at hand, or pages of them as they arrive. */
export type TaggedDocuments = readonly TaggedDocument[] | AsyncIterable<readonly TaggedDocument[]>;

/** A word of the title counts as this many in the text. */
const TITLE_WEIGHT = 3;

export const weightedText = ({ title, text }: Question): string =>
  title ? `${title}\n`.repeat(TITLE_WEIGHT) + text : text;

/** The pages of `documents`, checked, with every key filled in. */
async function* keyedPages(documents: TaggedDocuments): AsyncGenerator<TaggedDocument[]> {
  let position = 0;
  const paged = Symbol.asyncIterator in Object(documents);
  for await (const page of paged ? documents : [documents]) {
    const checked = parseOptions(z.array(taggedDocument), page, 'documents');
    checked.forEach((document, i) => (document.key ??= String(position + i)));
    position += checked.length;
    yield checked;
  }
}

/** The tagged documents of a corpus, one to a row. */
export interface TrainingSet {
  readonly keys: string[];
  readonly counts: { words: Counts; all: Counts };
  readonly tagNames: string[];
  /** Documents × tags, 1 where the document has the tag. */
  readonly tags: SparseMatrix;
  /** Some of the documents by row, drawn evenly, in random order. */
  readonly sample: { row: number; document: TaggedDocument }[];
  /** With an encoder, the documents' vectors, a page at a time. */
  readonly vectors: ByteRows[];
}

/** Reads the documents once, and keeps the text of only `sampleSize` of them. */
export async function readTrainingSet(
  documents: TaggedDocuments,
  analysis: Analysis,
  {
    sampleSize,
    random,
    encoder,
    ...context
  }: RunContext & { sampleSize: number; random: Random; encoder?: Encoder },
): Promise<TrainingSet> {
  const keys = new Set<string>();
  const numbers = new Map<string, number>();
  const tags = new SparseBuilder();
  const sample: TrainingSet['sample'] = [];
  const vectors: ByteRows[] = [];
  let read = 0;

  const note = (document: TaggedDocument) => {
    const row = keys.size;
    if (keys.add(document.key!).size === row)
      throw new LatentError('BAD_INPUT', `Two documents have the key ${quote(document.key)}. Change one.`);
    for (const tag of new Set(document.tags)) tags.add(numberFor(numbers, tag), 1);
    tags.endRow();
    // Each document takes a random place among those so far (Fisher and Yates). Only the first places are kept.
    const place = Math.floor(random() * (row + 1));
    if (row < sampleSize) sample[row] = sample[place];
    if (place < sampleSize) sample[place] = { row, document };
    return weightedText(document);
  };
  async function* encoded(tagged: TaggedDocument[], by: Encoder) {
    for await (const part of withVectors(tagged, by, context)) {
      const dimensions = vectors.find(({ columns }) => columns > 0)?.columns ?? dimensionsOf(part) ?? 0;
      vectors.push(toBytes(documentVectors(part, { name: by.name, dimensions })));
      yield (part as TaggedDocument[]).map(note);
    }
  }
  async function* texts() {
    for await (const page of keyedPages(documents)) {
      read += page.length;
      const tagged = page.filter((document) => document.tags?.length);
      if (!encoder) yield tagged.map(note);
      else yield* encoded(tagged, encoder);
    }
  }

  const counts = await countWithCharacters(texts(), analysis, context);
  if (read === 0) throw new LatentError('EMPTY_CORPUS', 'The corpus has no documents. Add some with tags.');
  if (keys.size === 0) {
    const remedy = 'Give some of them tags for the tagger to learn from.';
    throw new LatentError('NO_TAGS', `None of the ${read} documents has a tag. ${remedy}`);
  }
  const merged = withOneSpelling({ tags: tags.build(numbers.size), tagNames: [...numbers.keys()] });
  const { matrix, kept } = compactColumns(merged.tags);
  return {
    keys: [...keys],
    counts,
    tagNames: kept.map((tag) => merged.tagNames[tag]),
    tags: matrix,
    sample,
    vectors,
  };
}
