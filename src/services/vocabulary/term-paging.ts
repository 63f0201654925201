import { z } from 'zod';
import { foldTag } from '../../fold-tag.js';
import { bisect } from '../../math/ranking.js';
import { choice, optionGroup } from '../../options.js';
import { pacer } from '../../pacer.js';
import { decodeCursor, encodeCursor, type CountedPage, type PageRequest } from '../../storage/paging.js';
import { termMeasure, type TermMeasure } from '../../text/term-statistics.js';
import { compareWords, stringAt, termAt, type TermRow, type TermTable } from './term-table.js';

export const termOrder = optionGroup('TermOrder', 'The order of a vocabulary.', {
  field: choice('TermOrderField', 'What terms are ordered by.', {
    ...(termMeasure.meta()!.values as Record<TermMeasure, string>),
    TERM: 'Their spelling, by UTF-16 unit.',
  }).default('FREQUENCY'),
  descending: z.boolean().optional().describe('From last to first. By default true, except for TERM.'),
});

export type TermOrder = z.output<typeof termOrder>;

export interface TermRequest extends PageRequest {
  readonly order?: TermOrder;
  readonly prefix?: string;
}

/** One page of a vocabulary. A cursor holds a score and a word, so it outlasts changes to the corpus. */
export async function pageOfTerms(
  table: TermTable,
  { first, after, order, prefix }: TermRequest,
): Promise<CountedPage<TermRow>> {
  const { field = 'FREQUENCY', descending = field !== 'TERM' } = order ?? {};
  const { columns: all, scores } = table.orders[field];
  const columns = prefix ? await startingWith(prefix, table, all) : all;
  const direction = descending === (field !== 'TERM') ? 1 : -1;
  const columnAt = (place: number) => columns[direction > 0 ? place : columns.length - 1 - place];

  let start = 0;
  if (after !== undefined) {
    const [score, ...word] = decodeCursor(after, field).value.split(' ');
    const isBeyond = (column: number) =>
      direction *
        (Number(score) - scores[column] || compareWords(stringAt(table.words, column), word.join(' '))) >
      0;
    start = bisect(0, columns.length, (place) => !isBeyond(columnAt(place)));
  }

  const edges = Array.from({ length: Math.min(first, columns.length - start) }, (_, i) => {
    const column = columnAt(start + i);
    const node = termAt(table, column);
    return { node, cursor: encodeCursor(field, 0, `${scores[column]} ${node.term}`) };
  });
  return { edges, hasNextPage: start + first < columns.length, totalCount: columns.length };
}

async function startingWith(prefix: string, { words }: TermTable, columns: Int32Array): Promise<number[]> {
  const pace = pacer();
  const start = foldTag(prefix);
  const found: number[] = [];
  for (let i = 0; i < columns.length; i++) {
    if (foldTag(stringAt(words, columns[i])).startsWith(start)) found.push(columns[i]);
    if (i % 4096 === 0) await pace();
  }
  return found;
}
