import { forEachText } from '../text/texts.js';
import { findBoilerplate } from './boilerplate.js';
import { Sketches } from './copies.js';
import { rereadable, textsOf, type DocumentSource } from './documents.js';
import { RoughWords } from './rough-words.js';
import { Sentences, withoutSentences } from './sentences.js';

export interface Boilerplate {
  /** The sentence or line, as it was first written. */
  readonly text: string;
  readonly documentCount: number;
  readonly hash: number;
}

/** What a corpus repeats. Documents are known by their numbers, from 0. */
export interface Repetition {
  /** The commonest first. */
  readonly boilerplate: readonly Boilerplate[];
  /** 1 for each document that may have some. */
  readonly hasBoilerplate: Uint8Array;
  /** For each document, the first one of which it is a copy, or else itself. Boilerplate is not compared. */
  readonly originals: Int32Array;
  /** The number of words in each document, without its boilerplate. */
  readonly lengths: Int32Array;
}

/** Finds the copies and the boilerplate among documents, in time and memory that grow linearly. */
export async function findRepetition(source: DocumentSource, signal?: AbortSignal): Promise<Repetition> {
  const read = await rereadable(source);
  const words = new RoughWords();
  const sentences = new Sentences();
  const sketches = new Sketches();
  const survey = (text: string) => {
    sentences.add(text, words.read(text));
    sketches.set(sketches.lengths.length, words);
  };
  await forEachText(textsOf(read()), survey, signal);

  const hashes = findBoilerplate(sentences);
  const hasBoilerplate = sentences.mayHold(hashes);
  const boilerplate = new Map<number, Boilerplate>();
  let document = -1;
  const sketchAgain = (text: string) => {
    if (!hasBoilerplate[++document]) return;
    const found = new Map<number, string>();
    sketches.set(
      document,
      words.read(withoutSentences(text, hashes, (hash, sentence) => found.set(hash, sentence))),
    );
    for (const [hash, sentence] of found) {
      const earlier = boilerplate.get(hash) ?? { text: tidied(sentence), documentCount: 0, hash };
      boilerplate.set(hash, { ...earlier, documentCount: earlier.documentCount + 1 });
    }
  };
  if (hashes.size > 0) await forEachText(textsOf(read()), sketchAgain, signal);

  return {
    boilerplate: [...boilerplate.values()].sort((a, b) => b.documentCount - a.documentCount),
    hasBoilerplate,
    originals: await sketches.originals(signal),
    lengths: Int32Array.from(sketches.lengths),
  };
}

/** On one line, and without the marks that open the next sentence. */
function tidied(sentence: string): string {
  const parts = sentence.trim().split(/\s+/);
  return parts.slice(0, parts.findLastIndex((part) => /[\p{L}\p{N}]/u.test(part)) + 1 || undefined).join(' ');
}

/** The documents that are copies of one another, the largest group first. Each group begins with its original. */
export function copyGroups({ originals }: Pick<Repetition, 'originals'>): number[][] {
  const groups = new Map<number, number[]>();
  originals.forEach((original, document) => {
    if (original === document) return;
    if (!groups.has(original)) groups.set(original, [original]);
    groups.get(original)!.push(document);
  });
  return [...groups.values()].sort((a, b) => b.length - a.length || a[0] - b[0]);
}
