/** Each slot holds the three parts of a key, then its value plus one. */
const SLOT = 4;
const { clz32, imul } = Math;

/** A hash table from three 32-bit integers to a whole number. Unlike a `Map`, it needs no string for a key. */
export class KeyTable {
  private slots = new Int32Array(64 * SLOT);
  size = 0;

  /** The value of a key, or −1. */
  get(a: number, b: number, c: number): number {
    return this.slots[slotOf(this.slots, a, b, c) + 3] - 1;
  }

  /** Adds a key that the table does not hold, and returns `value`. */
  add(a: number, b: number, c: number, value: number): number {
    place(this.slots, a, b, c, value + 1);
    if (2 * SLOT * ++this.size > this.slots.length) this.grow();
    return value;
  }

  /** Numbers keys in order of first sight. */
  number(a: number, b: number, c: number): number {
    const known = this.get(a, b, c);
    return known >= 0 ? known : this.add(a, b, c, this.size);
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array((old.length < 2 ** 18 ? 4 : 2) * old.length);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 3] !== 0) place(this.slots, old[from], old[from + 1], old[from + 2], old[from + 3]);
    }
  }
}

/** The slot that holds a key, or the free one where it belongs. */
function slotOf(slots: Int32Array, a: number, b: number, c: number): number {
  const mask = slots.length - SLOT;
  const mixed = imul(a, 0x9e3779b1) ^ imul(b, 0x85ebca6b) ^ imul(c, 0x27d4eb2f);
  // The high bits of a product are the well-mixed ones.
  let slot = (imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> clz32(mask)) & mask;
  while (((slots[slot] ^ a) | (slots[slot + 1] ^ b) | (slots[slot + 2] ^ c)) !== 0 && slots[slot + 3] !== 0)
    slot = (slot + SLOT) & mask;
  return slot;
}

function place(slots: Int32Array, a: number, b: number, c: number, stored: number): void {
  const slot = slotOf(slots, a, b, c);
  slots[slot] = a;
  slots[slot + 1] = b;
  slots[slot + 2] = c;
  slots[slot + 3] = stored;
}
