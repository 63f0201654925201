/**
 * Sentences and lines by their hashes. A hash runs from the last word to the first, so that it also finds a sentence
 * at the end of another: a footer that follows a text with no full stop.
 */
import { withRoom } from '../math/sparse-builder.js';
import { Gap, mix, RoughWords } from './rough-words.js';

/** A shorter sentence ends others by chance, and is found only where it stands alone. */
const TAIL_WORDS = 5;

/** Calls `visit` with the number of each sentence's first word, and that of the next one's. */
function forEachSentence({ length, gaps }: RoughWords, visit: (from: number, to: number) => void): void {
  for (let word = 0, from = 0; word < length; word++) {
    if (gaps[word] === Gap.SPACE) continue;
    visit(from, word + 1);
    from = word + 1;
  }
}

const reader = new RoughWords();

/**
 * `text` without the sentences that have these `hashes`, each of which is shown to `onFound`. A text that holds
 * nothing else stays as it is.
 */
export function withoutSentences(
  text: string,
  hashes: ReadonlySet<number>,
  onFound?: (hash: number, sentence: string) => void,
): string {
  const words = reader.read(text);
  const startOf = (word: number) => (word === 0 ? 0 : word < words.length ? words.starts[word] : text.length);
  let kept = '';
  forEachSentence(words, (from, to) => {
    let cut = to;
    let found = 0;
    for (let word = to - 1, hash = 0; word >= from; word--) {
      hash = mix(hash, words.hashes[word]);
      if ((word > from && to - word < TAIL_WORDS) || !hashes.has(hash)) continue;
      cut = word;
      found = hash;
    }
    kept += text.slice(startOf(from), startOf(cut));
    if (cut < to) onFound?.(found, text.slice(startOf(cut), startOf(to)));
  });
  return kept || text;
}

/** All the sentences of a corpus. */
export class Sentences {
  private hashes = new Int32Array(1024);
  /** The hash of each one's last `TAIL_WORDS` words. */
  private tails = new Int32Array(1024);
  private lengths = new Int32Array(1024);
  /** 1 for each that begins a line. */
  private opensLine = new Uint16Array(1024);
  private readonly offsets = [0];

  get documentCount(): number {
    return this.offsets.length - 1;
  }

  /** Takes in the next document, and the words that were read from it. */
  add(text: string, words: RoughWords): void {
    let size = this.offsets.at(-1)!;
    this.hashes = withRoom(this.hashes, size + words.length);
    this.tails = withRoom(this.tails, size + words.length);
    this.lengths = withRoom(this.lengths, size + words.length);
    this.opensLine = withRoom(this.opensLine, size + words.length);
    let lineStart = 0;
    forEachSentence(words, (from, to) => {
      const opensLine = lineStart <= words.starts[from];
      if (opensLine) lineStart = text.indexOf('\n', words.starts[from]) + 1 || text.length;
      this.opensLine[size] = Number(opensLine);
      let hash = 0;
      for (let word = to - 1; word >= from; word--) {
        hash = mix(hash, words.hashes[word]);
        if (to - word <= TAIL_WORDS) this.tails[size] = hash;
      }
      this.hashes[size] = hash;
      this.lengths[size++] = to - from;
    });
    this.offsets.push(size);
  }

  /** The hashes of a document's sentences, their numbers of words, and which of them begin a line. */
  of(document: number): { hashes: Int32Array; lengths: Int32Array; opensLine: Uint16Array } {
    const from = this.offsets[document];
    const to = this.offsets[document + 1];
    return {
      hashes: this.hashes.subarray(from, to),
      lengths: this.lengths.subarray(from, to),
      opensLine: this.opensLine.subarray(from, to),
    };
  }

  /** The sentences that occur at least so often, and how often. */
  occurringOften(least: number): Map<number, number> {
    const hashes = this.hashes.subarray(0, this.offsets.at(-1));
    // Few sentences share a bucket, so one that is rarely hit rules its own out, and the map stays small.
    const buckets = new Int32Array(2 ** Math.ceil(Math.log2(1 + (4 * hashes.length) / least)));
    const mask = buckets.length - 1;
    for (let i = 0; i < hashes.length; i++) buckets[hashes[i] & mask]++;
    const occurrences = new Map<number, number>();
    for (let i = 0; i < hashes.length; i++)
      if (buckets[hashes[i] & mask] >= least)
        occurrences.set(hashes[i], (occurrences.get(hashes[i]) ?? 0) + 1);
    return new Map([...occurrences].filter(([, count]) => count >= least));
  }

  /** 1 for each document in which `withoutSentences` may find one of `hashes`, so that the rest need no reading. */
  mayHold(hashes: ReadonlySet<number>): Uint8Array {
    const { offsets, tails } = this;
    const holds = new Uint8Array(this.documentCount);
    const sought = new Set<number>();
    for (let i = 0; i < offsets[holds.length]; i++) if (hashes.has(this.hashes[i])) sought.add(tails[i]);
    for (let document = 0; document < holds.length; document++) {
      for (let i = offsets[document]; i < offsets[document + 1]; i++)
        if (sought.has(tails[i])) holds[document] = 1;
    }
    return holds;
  }
}
