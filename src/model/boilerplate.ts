/**
 * Boilerplate is a sentence or line that many documents repeat around their own text: a footer, a signature, a
 * licence. It keeps to one end. A stock answer does not, since it also stands alone or among other sentences.
 */
import { sum } from '../math/matrix.js';
import { withRoom } from '../math/sparse-builder.js';
import { Gap, mix, RoughWords } from './rough-words.js';

/** A sentence is repeated if it is in this many documents, and this share of them. A rarer one makes no topic. */
const LEAST_DOCUMENTS = 5;
const LEAST_SHARE = 0.005;
/** Boilerplate is at its end of a document at least this often. */
const CONSTANCY = 0.9;
/** So many of a document's own words may lie beyond it, such as a name or a ticket's number. */
const WORDS_BEYOND = 10;
/** A shorter first line may well be a title that many share. */
const LEAST_HEADER_WORDS = 8;
/** Documents with less text of their own than this, on average, are copies of one another instead. */
const LEAST_OWN_WORDS = 4;
const LEAST_OWN_SHARE = 0.05;

/** Calls `visit` with the hash of each sentence or line, and the numbers of its first word and of the next one's. */
function forEachSentence(words: RoughWords, visit: (hash: number, from: number, to: number) => void): void {
  for (let word = 0, from = 0, hash = 0; word < words.length; word++) {
    hash = mix(hash, words.hashes[word]);
    if (words.gaps[word] === Gap.SPACE) continue;
    visit(hash, from, word + 1);
    from = word + 1;
    hash = 0;
  }
}

/**
 * `text` without the sentences whose hashes are `boilerplate`, each of which is shown to `onFound`. A text that holds
 * nothing else stays as it is.
 */
export function withoutBoilerplate(
  text: string,
  boilerplate: ReadonlySet<number>,
  onFound?: (hash: number, sentence: string) => void,
): string {
  const words = new RoughWords().read(text);
  const startOf = (word: number) => (word === 0 ? 0 : word < words.length ? words.starts[word] : text.length);
  let kept = '';
  forEachSentence(words, (hash, from, to) => {
    const sentence = text.slice(startOf(from), startOf(to));
    if (boilerplate.has(hash)) onFound?.(hash, sentence);
    else kept += sentence;
  });
  return kept || text;
}

/** Where a repeated sentence was found, summed over the documents that have it. */
interface Sightings {
  documents: number;
  asFooter: number;
  asHeader: number;
  ownWords: number;
  words: number;
}

/** The hashes and lengths of all the sentences of a corpus. */
export class Sentences {
  private hashes = new Int32Array(1024);
  private lengths = new Int32Array(1024);
  private readonly offsets = [0];

  /** Takes in the next document. */
  add(words: RoughWords): void {
    let size = this.offsets.at(-1)!;
    this.hashes = withRoom(this.hashes, size + words.length);
    this.lengths = withRoom(this.lengths, size + words.length);
    forEachSentence(words, (hash, from, to) => {
      this.hashes[size] = hash;
      this.lengths[size++] = to - from;
    });
    this.offsets.push(size);
  }

  of(document: number): Int32Array {
    return this.hashes.subarray(this.offsets[document], this.offsets[document + 1]);
  }

  /** The hash of each sentence that is boilerplate, with the number of documents that have it. */
  boilerplate(): Map<number, number> {
    const corpusSize = this.offsets.length - 1;
    const least = Math.max(LEAST_DOCUMENTS, LEAST_SHARE * corpusSize);
    const repeated = this.occurringOften(least);
    const sightings = new Map<number, Sightings>();
    for (let document = 0; document < corpusSize && repeated.size > 0; document++)
      this.sight(document, repeated, sightings);

    const found = new Map<number, number>();
    for (const [hash, { documents, asFooter, asHeader, ownWords, words }] of sightings) {
      const constant = Math.max(asFooter, asHeader) >= CONSTANCY * documents;
      // However long a disclaimer is, most of a corpus is not one text.
      const distinct = ownWords >= LEAST_OWN_SHARE * words || documents > corpusSize / 2;
      if (documents >= least && constant && distinct && ownWords >= LEAST_OWN_WORDS * documents)
        found.set(hash, documents);
    }
    return found;
  }

  private occurringOften(least: number): Map<number, number> {
    const sorted = this.hashes.slice(0, this.offsets.at(-1)).sort();
    const occurrences = new Map<number, number>();
    for (let from = 0, to = 0; from < sorted.length; from = to) {
      while (sorted[to] === sorted[from]) to++;
      if (to - from >= least) occurrences.set(sorted[from], to - from);
    }
    return occurrences;
  }

  /** Notes where the repeated sentences of a document lie among its own, which are its rarest. */
  private sight(document: number, repeated: Map<number, number>, sightings: Map<number, Sightings>): void {
    const hashes = this.of(document);
    if (!hashes.some((hash) => repeated.has(hash))) return;
    const lengths = this.lengths.subarray(this.offsets[document], this.offsets[document + 1]);
    const occurrences = hashes.map((hash) => repeated.get(hash) ?? 0);
    const rarest = occurrences.reduce((least, count) => Math.min(least, count));
    const own = lengths.map((length, i) => (occurrences[i] <= 2 * rarest ? length : 0));
    const ownWords = sum(own);
    const words = sum(lengths);
    const seen = new Set<number>();
    let before = 0;
    hashes.forEach((hash, i) => {
      before += own[i];
      if (occurrences[i] === 0 || seen.has(hash)) return;
      seen.add(hash);
      const total = sightings.get(hash) ?? { documents: 0, asFooter: 0, asHeader: 0, ownWords: 0, words: 0 };
      sightings.set(hash, total);
      total.documents++;
      total.ownWords += ownWords;
      total.words += words;
      if (own[i] > 0) return;
      const after = ownWords - before;
      if (before > 0 && after <= Math.min(before, WORDS_BEYOND)) total.asFooter++;
      if (after > 0 && before <= WORDS_BEYOND && lengths[i] >= LEAST_HEADER_WORDS) total.asHeader++;
    });
  }
}
