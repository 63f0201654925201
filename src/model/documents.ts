/** Documents as a model takes them. */
import { z } from 'zod';
import { contentOf } from '../content.js';
import type { DenseMatrix } from '../math/matrix.js';
import type { Metadata } from '../plugins/contract.js';
import type { Texts } from '../text/texts.js';

/** A text, or a text with its title and metadata. Only a plugin that needs the metadata sees it. */
export type ModelDocument =
  | string
  | {
      readonly title?: string | null;
      readonly text: string;
      readonly metadata?: Metadata | null;
      /** Passages × dimensions, if the model's encoder has seen the document already. */
      readonly passageVectors?: DenseMatrix;
    };

/** Documents at hand, or pages of them as they arrive. */
export type Documents = readonly ModelDocument[] | AsyncIterable<readonly ModelDocument[]>;

const PART = 256;

export const documentList = z.array(
  z.union([z.string(), z.object({ title: z.string().nullish(), text: z.string() })], {
    error: 'expected a string, or an object with a text',
  }),
);

export const textOf = (document: ModelDocument): string =>
  typeof document === 'string' ? document : contentOf(document);

export const metadataOf = (document: ModelDocument): Metadata =>
  (typeof document === 'string' ? undefined : document.metadata) ?? {};

export const passageVectorsOf = (document: ModelDocument): DenseMatrix | undefined =>
  typeof document === 'string' ? undefined : document.passageVectors;

export const pagesOf = (
  documents: Documents,
): AsyncIterable<readonly ModelDocument[]> | (readonly ModelDocument[])[] =>
  Symbol.asyncIterator in documents ? documents : [documents];

export async function* textsOf(documents: Documents): Exclude<Texts, readonly string[]> {
  for await (const page of pagesOf(documents)) yield page.map(textOf);
}

/** All the documents at once, for work that reads them twice. */
export async function gathered<Document extends ModelDocument>(
  documents: readonly Document[] | AsyncIterable<readonly Document[]>,
): Promise<readonly Document[]> {
  if (!(Symbol.asyncIterator in documents)) return documents;
  const pages: (readonly Document[])[] = [];
  for await (const page of documents) pages.push(page);
  return pages.flat();
}

/** Documents, or a function that gives the same ones each time, for more than fit in memory. */
export type DocumentSource = Documents | (() => Documents);

export async function rereadable(source: DocumentSource): Promise<() => Documents> {
  if (typeof source === 'function') return source;
  const held = await gathered(source);
  return () => held;
}

/** What `change` makes of each document and its number: itself, several, or none. */
export async function* flatMapped(
  documents: Documents,
  change: (document: ModelDocument, index: number) => ModelDocument | ModelDocument[],
): AsyncGenerator<ModelDocument[]> {
  let index = 0;
  for await (const page of pagesOf(documents)) {
    // A long list is handed on in parts, so that its reader can let other work run.
    for (let from = 0; from < page.length; from += PART)
      yield page.slice(from, from + PART).flatMap((document) => change(document, index++));
  }
}

/** A document with another text in place of its title and text. */
export const withText = (
  document: ModelDocument,
  text: string,
  passageVectors = passageVectorsOf(document),
): ModelDocument => ({
  text,
  metadata: metadataOf(document),
  passageVectors,
});
