/**
 * Boilerplate is a sentence or line that many documents repeat around their own text: a footer, a signature, a
 * licence. It keeps to one end, or is a small part of each. A stock answer is neither, since it also stands alone. Nor is
 * a sentence that runs on in the line of a short answer and is much of what it says, unless most documents have it.
 */
import { sum } from '../math/matrix.js';
import type { Sentences } from './sentences.js';

/** A sentence is repeated if it is in this many documents, and this share of them. A rarer one makes no topic. */
const LEAST_DOCUMENTS = 5;
const LEAST_SHARE = 0.005;
/** Boilerplate has the same place in at least this share of its documents. */
const CONSTANCY = 0.9;
/** So many of a document's own words may lie beyond it, such as a name or a ticket's number. */
const WORDS_BEYOND = 10;
/** One shorter line at the top may well be a title that many share, and one in the middle a heading. */
const LEAST_NOTICE_WORDS = 8;
/** A notice in the middle counts where this much of the document is its own. */
const MOSTLY_OWN = 0.8;
/**
 * A repeated text with a few words added is a copy, and no footer. Those words are few if they are under a fifth of
 * the document, which is where `sameText` begins to hold, and under a third of what documents usually have.
 */
const COPY_OWN_SHARE = 1 / 5;
const COPY_OWN_LENGTH = 1 / 3;
const LEAST_OWN_WORDS = 4;
/** What this share of all documents repeat was put there by a program, wherever it stands. */
const MOST_DOCUMENTS = 0.5;

/** Where a repeated sentence was found, summed over the documents that have it. */
class Sightings {
  documents = 0;
  asFooter = 0;
  asHeader = 0;
  asNotice = 0;
  asRemark = 0;
  ownWords = 0;
  words = 0;
}

/** The hashes of the sentences that are boilerplate. */
export function findBoilerplate(sentences: Sentences): Set<number> {
  const least = Math.max(LEAST_DOCUMENTS, LEAST_SHARE * sentences.documentCount);
  const repeated = sentences.occurringOften(least);
  const sightings = new Map<number, Sightings>();
  const ownLengths = new Int32Array(sentences.documentCount).map((_, document) =>
    sight(sentences.of(document), repeated, sightings),
  );
  const usualLength = ownLengths.sort()[ownLengths.length >> 1];

  const found = new Set<number>();
  for (const [hash, { documents, asFooter, asHeader, asNotice, asRemark, ownWords, words }] of sightings) {
    const constant = Math.max(asFooter, asHeader, asNotice) >= CONSTANCY * documents;
    const ownLength = ownWords / documents;
    const copied =
      ownWords < COPY_OWN_SHARE * words &&
      ownLength < Math.max(LEAST_OWN_WORDS, COPY_OWN_LENGTH * usualLength);
    const said = asRemark > documents / 2 && documents < MOST_DOCUMENTS * sentences.documentCount;
    if (documents >= least && constant && !copied && !said) found.add(hash);
  }
  return found;
}

/** Notes where the repeated sentences of a document lie among its own, which are its rarest. Returns its own words. */
function sight(
  { hashes, lengths, opensLine }: ReturnType<Sentences['of']>,
  repeated: ReadonlyMap<number, number>,
  sightings: Map<number, Sightings>,
): number {
  const words = sum(lengths);
  if (!hashes.some((hash) => repeated.has(hash))) return words;
  const occurrences = hashes.map((hash) => repeated.get(hash) ?? 0);
  const rarest = occurrences.reduce((least, count) => Math.min(least, count));
  const own = lengths.map((length, i) => (occurrences[i] <= 2 * rarest ? length : 0));
  const ownWords = sum(own);
  const seen = new Set<number>();
  let before = 0;
  hashes.forEach((hash, i) => {
    before += own[i];
    if (occurrences[i] === 0 || seen.has(hash)) return;
    seen.add(hash);
    const total = sightings.get(hash) ?? new Sightings();
    sightings.set(hash, total);
    total.documents++;
    total.ownWords += ownWords;
    total.words += words;
    if (own[i] > 0) return;
    const after = ownWords - before;
    const long = lengths[i] >= LEAST_NOTICE_WORDS;
    const inBlock = own[i - 1] === 0 || own[i + 1] === 0;
    if (before > 0 && after <= Math.min(before, WORDS_BEYOND)) total.asFooter++;
    if (after > 0 && before <= Math.min(after, WORDS_BEYOND) && (long || inBlock)) total.asHeader++;
    if (long && ownWords >= MOSTLY_OWN * words) total.asNotice++;
    const sharesLine = opensLine[i] === 0 || opensLine[i + 1] === 0;
    if (sharesLine && !inBlock && ownWords < MOSTLY_OWN * words) total.asRemark++;
  });
  return ownWords;
}
