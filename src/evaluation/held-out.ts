import { seededRandom } from '../math/random.js';
import { documentCount, tokensOf, type TokenStream } from '../model/token-stream.js';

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
 * Every document draws a lot by its content, so that copies stay on one side, or the model would be tested on text that
 * it has seen. Those below the bar that this gives are held out: `share` of the distinct `lots`, but at most `most`.
 */
export function heldOutBelow(lots: ReadonlySet<number>, share: number, most = Infinity): number {
  const wanted = Math.min(most, Math.max(1, Math.round(share * lots.size)), lots.size - 1);
  return Float64Array.from(lots).sort()[wanted];
}

/** Holds out about `share` of the documents, or none if all are alike. */
export function splitDocuments(
  stream: TokenStream,
  share: number,
  seed: number,
): { training: number[]; heldOut: number[] } {
  const lots = Array.from({ length: documentCount(stream) }, (_, document) =>
    seededRandom(fingerprint(tokensOf(stream, document)) + seed)(),
  );
  const bar = heldOutBelow(new Set(lots), share);
  const sides = { training: [] as number[], heldOut: [] as number[] };
  lots.forEach((lot, document) => sides[lot < bar ? 'heldOut' : 'training'].push(document));
  return sides;
}
