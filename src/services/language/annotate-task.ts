/**
 * Annotation runs on a thread, where no text or rule can hold up other requests. Its lists come back as pages of
 * JSON, so that the request thread can tell their size first and then take them in short steps.
 */
import type { Annotation, AnnotationPart, OverallSentiment } from '../../linguistics/reader.js';
import { defineTask } from '../../runtime/task.js';
import { loadReader, type ReaderOrder } from './stored.js';

export interface AnnotationOrder {
  readonly text: string;
  readonly parts: readonly AnnotationPart[];
}

export interface PagedAnnotation {
  readonly overall: OverallSentiment;
  readonly pages: readonly (readonly [AnnotationPart, string])[];
}

/** A page of this many items is parsed in about a millisecond. */
const PAGE_ITEMS = 1000;

function paged({ sentiment: { words, sentences, ...overall }, ...lists }: Annotation): PagedAnnotation {
  const pages: [AnnotationPart, string][] = [];
  for (const [part, items] of Object.entries({ ...lists, words, sentences }))
    for (let from = 0; from < items.length; from += PAGE_ITEMS)
      pages.push([part as AnnotationPart, JSON.stringify(items.slice(from, from + PAGE_ITEMS))]);
  return { overall, pages };
}

export default defineTask(
  import.meta.url,
  async ({ texts, ...order }: ReaderOrder & { texts: readonly AnnotationOrder[] }, context) => {
    const reader = await loadReader(context, order);
    const annotations: PagedAnnotation[] = [];
    for (const { text, parts } of texts) annotations.push(paged(await reader.annotate(text, parts)));
    return annotations;
  },
);
