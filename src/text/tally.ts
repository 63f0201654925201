import { offsetsOf, sum, type SparseMatrix } from '../math/matrix.js';
import { StringTable } from './string-table.js';
import { DROPPED } from './tokens.js';

/** What a `TermCounter` has seen, as plain data. */
export interface Tally {
  readonly matrix: SparseMatrix;
  /** The term of each column, in order of first sight. */
  readonly terms: readonly string[];
  /** For each spelling: its normalised form, its column or `DROPPED`, and how often it occurs. */
  readonly words: readonly string[];
  readonly termOf: Int32Array;
  readonly occurrences: Int32Array;
}

/** What one counter would have seen of texts that were dealt to several: text `i` went to `parts[owners[i]]`. */
export function mergeTallies(parts: readonly Tally[], owners: readonly number[]): Tally {
  const terms: string[] = [];
  const numbers = new StringTable();
  const addTerm = (term: string) => terms.push(term) - 1;
  const columns = parts.map((part) => new Int32Array(part.terms.length).fill(-1));
  const rows = parts.map(() => 0);

  const offsets = new Int32Array(owners.length + 1);
  const indices = new Int32Array(sum(parts.map(({ matrix }) => matrix.indices.length)));
  const values = new Float32Array(indices.length);
  owners.forEach((owner, text) => {
    const { matrix, terms: own } = parts[owner];
    const columnOf = columns[owner];
    const end = matrix.offsets[++rows[owner]];
    let size = offsets[text];
    for (let i = matrix.offsets[rows[owner] - 1]; i < end; i++) {
      const term = matrix.indices[i];
      if (columnOf[term] < 0) columnOf[term] = numbers.intern(own[term], addTerm);
      indices[size] = columnOf[term];
      values[size++] = matrix.values[i];
    }
    offsets[text + 1] = size;
  });

  const starts = offsetsOf(parts.map(({ words }) => words.length));
  const termOf = new Int32Array(starts[parts.length]);
  const occurrences = new Int32Array(starts[parts.length]);
  parts.forEach((part, p) => {
    part.termOf.forEach((term, i) => (termOf[starts[p] + i] = term === DROPPED ? term : columns[p][term]));
    occurrences.set(part.occurrences, starts[p]);
  });
  const matrix = { rows: owners.length, columns: terms.length, offsets, indices, values };
  return {
    matrix,
    terms,
    words: ([] as string[]).concat(...parts.map(({ words }) => words)),
    termOf,
    occurrences,
  };
}

/** The most frequent spelling of each term. Those that normalise alike, such as "Run" and "run", count together. */
export function commonestWords({ terms, words, termOf, occurrences }: Tally): string[] {
  const firstSpelling = new Int32Array(terms.length).fill(-1);
  const nextSpelling = new Int32Array(termOf.length);
  for (let spelling = 0; spelling < termOf.length; spelling++) {
    if (termOf[spelling] === DROPPED) continue;
    nextSpelling[spelling] = firstSpelling[termOf[spelling]];
    firstSpelling[termOf[spelling]] = spelling;
  }
  return terms.map((_, term) => {
    let best = words[firstSpelling[term]];
    let other = nextSpelling[firstSpelling[term]];
    while (other >= 0 && words[other] === best) other = nextSpelling[other];
    if (other < 0) return best;

    const totals = new Map<string, number>();
    for (let spelling = firstSpelling[term]; spelling >= 0; spelling = nextSpelling[spelling]) {
      const word = words[spelling];
      const total = (totals.get(word) ?? 0) + occurrences[spelling];
      totals.set(word, total);
      // A tie goes to the shorter and then to the lower, whichever was seen first.
      if ((total - totals.get(best)! || best.length - word.length || Number(word < best)) > 0) best = word;
    }
    return best;
  });
}
