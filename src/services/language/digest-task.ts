import type { TaskContext } from '../../runtime/task.js';
import { digestOf, type Digest } from '../../linguistics/profile.js';
import { Reader } from '../../linguistics/reader.js';
import type { Rules } from '../../linguistics/rules.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import { selectedTexts, type Selection } from './reading.js';
import { loadAnnotator } from './stored-annotator.js';

interface DigestOrder extends Selection {
  readonly annotators: readonly ArtifactOwner[];
  readonly rules?: Rules;
}

/** The digest of each selected document, by its position. */
export default async function digestTask(
  order: DigestOrder,
  context: TaskContext,
): Promise<Map<number, Digest>> {
  const annotators = await Promise.all(order.annotators.map((owner) => loadAnnotator(context, owner)));
  const reader = new Reader({ annotators, rules: order.rules });
  const digests = new Map<number, Digest>();
  for await (const [position, text] of selectedTexts(context.connection, order))
    digests.set(position, await digestOf(reader, text));
  return digests;
}
