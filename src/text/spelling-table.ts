import { withRoom } from '../math/sparse-builder.js';

/** Each slot holds a spelling's hash, its number plus one, and where its characters start and end. */
const SLOT = 4;

/**
 * Numbers the distinct spellings of a corpus in order of first sight. Unlike a `Map`, it looks a token up
 * without cutting a string out of its text, and keeps no text alive.
 */
export class SpellingTable {
  readonly spellings: string[] = [];
  private slots = new Int32Array(256 * SLOT);
  private characters = new Uint16Array(1024);
  private used = 0;

  intern(text: string, start: number, end: number): number {
    let hash = 0x811c9dc5 | 0;
    for (let i = start; i < end; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
    const { slots, characters } = this;
    for (let slot = this.home(hash); ; slot = (slot + SLOT) & (slots.length - 1)) {
      if (slots[slot + 1] === 0) return this.insert(slot, hash, text, start, end);
      if (slots[slot] !== hash || slots[slot + 3] - slots[slot + 2] !== end - start) continue;
      let i = start;
      for (let stored = slots[slot + 2]; i < end && characters[stored] === text.charCodeAt(i); stored++) i++;
      if (i === end) return slots[slot + 1] - 1;
    }
  }

  private home(hash: number): number {
    return ((hash ^ (hash >>> 15)) << 2) & (this.slots.length - 1);
  }

  private insert(slot: number, hash: number, text: string, start: number, end: number): number {
    const { slots } = this;
    const characters = (this.characters = withRoom(this.characters, this.used + end - start));
    slots[slot] = hash;
    slots[slot + 2] = this.used;
    for (let i = start; i < end; i++) characters[this.used++] = text.charCodeAt(i);
    slots[slot + 3] = this.used;
    // V8 copies slices of up to 12 characters; a longer one would keep its whole text in memory.
    const spelling = end - start < 13 ? text.slice(start, end) : structuredClone(text.slice(start, end));
    const count = (slots[slot + 1] = this.spellings.push(spelling));
    if (2 * SLOT * count > slots.length) this.grow();
    return count - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(4 * old.length));
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 1] === 0) continue;
      let slot = this.home(old[from]);
      while (slots[slot + 1] !== 0) slot = (slot + SLOT) & (slots.length - 1);
      for (let i = 0; i < SLOT; i++) slots[slot + i] = old[from + i];
    }
  }
}
