import { digestOf, type Digest } from '../../linguistics/profile.js';
import { defineTask } from '../../runtime/task.js';
import { loadReader, sampleTexts, type DocumentSample, type ReaderOrder } from './stored.js';

/** The digest of each document, by its position. */
export default defineTask(import.meta.url, async (order: DocumentSample & ReaderOrder, context) => {
  const reader = await loadReader(context, order);
  const digests = new Map<number, Digest>();
  for await (const [position, text] of sampleTexts(context, order))
    digests.set(position, await digestOf(reader, text));
  return digests;
});
