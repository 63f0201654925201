/** Finds the documents that have some words one after another. */
import { inRowBlocks } from '../math/row-blocks.js';
import { entriesPerRow, type Key, type Sequences } from '../vectors/rows.js';
import type { Segment } from '../vectors/segment.js';
import type { VectorIndex } from '../vectors/vector-index.js';
import type { SearchFields } from './documents.js';
import type { Keyword } from './keywords.js';
import type { TermNumbers } from './term-numbers.js';

interface SegmentRows<K extends Key> {
  readonly source: Segment<K, SearchFields>;
  readonly chosen: number[];
}

export const keysOf = <K extends Key>(found: readonly SegmentRows<K>[]): K[] =>
  found.flatMap(({ source, chosen }) => chosen.map((row) => source.keys[row]));

/** The rows of each segment that have all of `phrases`. It reads only those that have their rarest term. */
export async function rowsWithPhrases<K extends Key>(
  { segments }: VectorIndex<K, SearchFields>,
  terms: TermNumbers,
  phrases: readonly (readonly Pick<Keyword, 'term' | 'kind'>[])[],
  signal?: AbortSignal,
): Promise<SegmentRows<K>[]> {
  if (phrases.flat().some(({ term }) => terms.numberOf(term) < 0)) return [];
  const sought = phrases.map((phrase) =>
    phrase.map(({ term, kind }) => (kind === 'STOP_WORD' ? ~terms.numberOf(term) : terms.numberOf(term))),
  );
  const columns = sought.flat().filter((number) => number >= 0);
  const found: SegmentRows<K>[] = [];
  for (const source of segments) {
    const { keywords } = source.fields;
    const lists = columns.map((column) => source.tables.keywords.rowsWith(column));
    // Stop words have no posting lists, so a phrase of nothing else is sought in every row.
    const candidates = lists.sort((a, b) => a.length - b.length)[0] ?? source.liveRows();
    const chosen: number[] = [];
    const visit = (from: number, to: number) => {
      for (const row of candidates.slice(from, to))
        if (source.isLive(row) && sought.every((phrase) => hasPhrase(keywords, row, phrase)))
          chosen.push(row);
    };
    await inRowBlocks({ rows: candidates.length, columns: entriesPerRow(keywords) }, visit, signal);
    found.push({ source, chosen });
  }
  return found;
}

/** Whether a row has the numbers of `phrase` one after another. */
function hasPhrase({ offsets, indices }: Sequences, row: number, phrase: readonly number[]): boolean {
  for (let start = offsets[row], last = offsets[row + 1] - phrase.length; start <= last; start++) {
    let matched = 0;
    while (matched < phrase.length && indices[start + matched] === phrase[matched]) matched++;
    if (matched === phrase.length) return true;
  }
  return false;
}
