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

  /**
   * Fills in the fourth integer of each of `count` keys: its value if it lies in its home slot, and else −1.
   * With no branch to mispredict, the processor waits for many slots at once.
   */
  peekAll(keys: Int32Array, count: number): void {
    const { slots } = this;
    const mask = slots.length - SLOT;
    for (let at = 0; at < SLOT * count; at += SLOT) {
      const slot = homeOf(keys[at], keys[at + 1], keys[at + 2], mask);
      const difference =
        (slots[slot] ^ keys[at]) | (slots[slot + 1] ^ keys[at + 1]) | (slots[slot + 2] ^ keys[at + 2]);
      keys[at + 3] = (slots[slot + 3] - 1) | ((difference | (0 - difference)) >> 31);
    }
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

function homeOf(a: number, b: number, c: number, mask: number): number {
  const mixed = imul(a, 0x9e3779b1) ^ imul(b, 0x85ebca6b) ^ imul(c, 0x27d4eb2f);
  // The high bits of a product are the well-mixed ones.
  return (imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> clz32(mask)) & mask;
}

/** The slot that holds a key, or the free one where it belongs. */
function slotOf(slots: Int32Array, a: number, b: number, c: number): number {
  const mask = slots.length - SLOT;
  let slot = homeOf(a, b, c, mask);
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
