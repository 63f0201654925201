import { crc32 } from 'node:zlib';

/** Of a million keys, under 1% are mistaken for another. Pages that are never touched cost nothing. */
const BITS = 2 ** 27;

/** A Bloom filter with one hash: it knows for certain that a key has not been added, in constant memory. */
export class KeyFilter {
  private readonly bits = new Uint8Array(BITS / 8);

  add(key: string): void {
    const bit = crc32(key) % BITS;
    this.bits[bit >> 3] |= 1 << (bit & 7);
  }

  mayHave(key: string): boolean {
    const bit = crc32(key) % BITS;
    return (this.bits[bit >> 3] & (1 << (bit & 7))) > 0;
  }
}
