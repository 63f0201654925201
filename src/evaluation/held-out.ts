import { numberFor } from '../maps.js';
import { permutation, seededRandom } from '../math/random.js';
import { documentCount, tokensOf } from './corpus.js';
import type { TokenStream } from './tokens.js';

/** Equal for documents with the same terms, in any order. A collision only keeps two documents on one side. */
function fingerprint(tokens: Int32Array): number {
  let total = 0;
  for (let i = 0; i < tokens.length; i++) {
    const bits = Math.imul(tokens[i] + 1, 0x9e3779b1);
    total = (total + Math.imul(bits ^ (bits >>> 15), bits | 0x85ebca6b)) | 0;
  }
  return total;
}

/**
 * Holds out about `share` of the documents. Copies of a document stay together, or the model would be tested on
 * text that it has seen. Nothing is held out if all documents are alike.
 */
export function splitDocuments(
  stream: TokenStream,
  share: number,
  seed: number,
): { training: number[]; heldOut: number[] } {
  const groups = new Map<number, number>();
  const groupOf = Array.from({ length: documentCount(stream) }, (_, document) =>
    numberFor(groups, fingerprint(tokensOf(stream, document))),
  );
  const places = permutation(groups.size, seededRandom(seed));
  const wanted = Math.min(Math.max(1, Math.round(share * groups.size)), groups.size - 1);
  const sides = { training: [] as number[], heldOut: [] as number[] };
  groupOf.forEach((group, document) => sides[places[group] < wanted ? 'heldOut' : 'training'].push(document));
  return sides;
}
