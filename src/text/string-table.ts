import { KeyTable } from './key-table.js';

/**
 * Maps strings to whole numbers. A short one is packed into the key of a `KeyTable`, which takes one memory
 * access where a `Map` takes several: up to 12 ASCII characters as bytes, or up to 5 units of any script.
 */
export class StringTable {
  /** The scanner's kernel packs ASCII in the same way, and so finds spellings without making strings. */
  readonly packed = new KeyTable();
  private readonly long = new Map<string, number>();

  /** A table that numbers `texts` by their places. */
  static of(texts: Iterable<string>): StringTable {
    const table = new StringTable();
    [...texts].forEach((text, place) => table.intern(text, () => place));
    return table;
  }

  /** The number of `text`, or −1. */
  get(text: string): number {
    return pack(text) ? this.packed.get(key[0], key[1], key[2]) : (this.long.get(text) ?? -1);
  }

  has(text: string): boolean {
    return this.get(text) >= 0;
  }

  get size(): number {
    return this.packed.size + this.long.size;
  }

  /** The number of `text`. If it has none, `create` gives it one. */
  intern(text: string, create: (text: string) => number): number {
    if (!pack(text)) {
      let value = this.long.get(text);
      if (value === undefined) this.long.set((text = detached(text)), (value = create(text)));
      return value;
    }
    const a = key[0];
    const b = key[1];
    const c = key[2];
    const value = this.packed.get(a, b, c);
    return value >= 0 ? value : this.packed.add(a, b, c, create(text));
  }
}

const key = new Int32Array(3);

/** Writes the `key` of a text, if it has one. */
function pack(text: string): boolean {
  const { length } = text;
  if (length > 12) return false;
  key[0] = key[1] = key[2] = 0;
  let i = 0;
  for (let unit; i < length && (unit = text.charCodeAt(i)) > 0 && unit < 128; i++)
    key[i >> 2] |= unit << (8 * i);
  if (i === length) return true;
  // The kernel marks a run that has no key by a first part of 0.
  if (length > 5 || text.charCodeAt(0) === 0) return false;
  // No ASCII key has the top bit.
  key[0] = key[1] = 0;
  key[2] = (1 << 31) | (length << 16);
  for (i = 0; i < length; i++) key[i >> 1] |= text.charCodeAt(i) << (16 * i);
  return true;
}

/** V8 copies slices of up to 12 characters; a longer one would keep its whole text in memory. Joining copies. */
const detached = (slice: string) => ` ${slice}`.slice(1);
