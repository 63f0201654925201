import { withRoom } from '../math/sparse-builder.js';
import { pacer } from '../pacer.js';
import { mix, type RoughWords } from './rough-words.js';
import { sameText, SKETCH_BYTES, sketchWords } from './sketch.js';

/** Many people give the same short answer by themselves, and each of them counts. Nobody does so at this length. */
const LEAST_COPY_WORDS = 20;
/** Sketches are compared if they agree in a band of four bins. Of 16 bands, two copies fail all 1 time in 300. */
const BANDS = SKETCH_BYTES / 4;

/** The sketches of a corpus's documents, from which its copies are found in linear time. */
export class Sketches {
  private bands = new Int32Array(BANDS);
  private bytes = new Uint8Array(this.bands.buffer);
  /** The number of words in each document. */
  readonly lengths: number[] = [];

  /** Takes in the next document, or one again. */
  set(document: number, { hashes, length }: RoughWords): void {
    this.lengths[document] = length;
    if (length < LEAST_COPY_WORDS) return;
    if (this.bands.length < (document + 1) * BANDS) {
      this.bands = withRoom(this.bands, (document + 1) * BANDS);
      this.bytes = new Uint8Array(this.bands.buffer);
    }
    sketchWords(hashes.subarray(0, length), this.of(document));
  }

  /** For each document, the first one of which it is a copy, or else itself. */
  async originals(signal?: AbortSignal): Promise<Int32Array> {
    const { bands, lengths } = this;
    const originals = Int32Array.from(lengths.keys());
    const originalOf = (document: number) => {
      while (originals[document] !== document)
        document = originals[document] = originals[originals[document]];
      return document;
    };
    const candidates = originals.filter((document) => lengths[document] >= LEAST_COPY_WORDS);
    const latest = new Int32Array(4 * candidates.length);
    const pace = pacer(signal);
    for (let band = 0; band < BANDS; band++) {
      latest.fill(-1);
      for (const document of candidates) {
        const key = bands[document * BANDS + band];
        const slot = (mix(band, key) >>> 0) % latest.length;
        const other = latest[slot];
        latest[slot] = document;
        if (other < 0 || bands[other * BANDS + band] !== key) continue;
        const one = originalOf(document);
        const another = originalOf(other);
        // The originals are compared, so that a chain of small edits does not join texts that are far apart.
        if (one !== another && sameText(this.of(one), this.of(another)))
          originals[Math.max(one, another)] = Math.min(one, another);
      }
      await pace();
    }
    return originals.map(originalOf);
  }

  private of(document: number): Uint8Array {
    return this.bytes.subarray(document * SKETCH_BYTES, (document + 1) * SKETCH_BYTES);
  }
}
