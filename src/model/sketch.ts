/**
 * Tells copies of a text from other texts. A sketch is a MinHash of a text's runs of three words, by one permutation
 * (Li, Owen and Zhang 2012) and with one byte a bin: two sketches agree in about as many bins as the texts share runs.
 */
import { mix, RoughWords } from './rough-words.js';

export const SKETCH_BYTES = 64;
/** Copies share this much of their runs. A copy with one word in twenty changed shares about 0.74. */
const COPY_OVERLAP = 0.65;
const EMPTY = 2 ** 31 - 1;

const least = new Int32Array(SKETCH_BYTES);

/** Writes the sketch of some words' hashes into `sketch`. */
export function sketchWords(hashes: Int32Array, sketch: Uint8Array): Uint8Array {
  if (hashes.length === 0) return sketch.fill(0);
  least.fill(EMPTY);
  for (let word = 0, one = 0, two = 0; word < hashes.length; word++) {
    const run = mix(two, hashes[word]) >>> 2;
    two = mix(one, hashes[word]);
    one = mix(0, hashes[word]);
    if (run < least[run % SKETCH_BYTES]) least[run % SKETCH_BYTES] = run;
  }
  for (let bin = 0; bin < SKETCH_BYTES; bin++) {
    // An empty bin borrows from the first full one in an order of its own (Shrivastava 2017).
    let lender = bin;
    for (let attempt = 1; least[lender] === EMPTY; attempt++)
      lender = (mix(mix(1, bin), attempt) >>> 0) % SKETCH_BYTES;
    sketch[bin] = mix(least[lender], bin) >>> 24;
  }
  return sketch;
}

export function sketchOf(text: string): Uint8Array {
  const { hashes, length } = new RoughWords().read(text);
  return sketchWords(hashes.subarray(0, length), new Uint8Array(SKETCH_BYTES));
}

/** Whether two sketches are of one text, but for letter case, punctuation and small edits. */
export function sameText(one: Uint8Array, other: Uint8Array): boolean {
  let agreeing = 0;
  for (let bin = 0; bin < SKETCH_BYTES; bin++) if (one[bin] === other[bin]) agreeing++;
  return agreeing >= COPY_OVERLAP * SKETCH_BYTES;
}
