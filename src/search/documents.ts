import type { Matrix, SparseMatrix } from '../math/matrix.js';
import { inRowBlocks } from '../math/row-blocks.js';
import type { TopicModel } from '../model/topic-model.js';
import type { RunContext } from '../plugins/contract.js';
import type { Key, Rows } from '../vectors/rows.js';

export type SearchFields = { readonly keywords: SparseMatrix; readonly mixtures: Matrix };

/** Documents as search has read them. `terms` names the columns of their keywords. */
export interface ReadDocuments<K extends Key> extends Rows<K, SearchFields> {
  readonly terms: readonly string[];
}

export async function readDocuments<K extends Key>(
  model: TopicModel,
  documents: readonly { key: K; text: string }[],
  context: RunContext,
): Promise<ReadDocuments<K>> {
  const { counts, mixtures } = await model.foldIn(documents, context);
  return {
    keys: documents.map(({ key }) => key),
    terms: counts.terms,
    fields: { keywords: counts.matrix, mixtures },
  };
}

/** Roughly what a term takes in the list and the map. */
const BYTES_PER_TERM = 80;

/** One numbering of the terms of documents that were read at different times. */
export class TermNumbers {
  readonly list: string[] = [];
  private readonly numbers = new Map<string, number>();

  get bytes(): number {
    return BYTES_PER_TERM * this.list.length;
  }

  /** −1 for a term that it lacks. */
  numberOf(term: string): number {
    return this.numbers.get(term) ?? -1;
  }

  add(term: string): number {
    if (!this.numbers.has(term)) this.numbers.set(term, this.list.push(term) - 1);
    return this.numbers.get(term)!;
  }

  /** Gives `keywords`, whose columns are `terms`, its own numbers in place. */
  async adopt(terms: readonly string[], keywords: SparseMatrix): Promise<SparseMatrix> {
    const { indices } = keywords;
    const targets = new Int32Array(terms.length);
    await inRowBlocks({ rows: terms.length, columns: 32 }, (from, to) => {
      for (let i = from; i < to; i++) targets[i] = this.add(terms[i]);
    });
    await inRowBlocks({ rows: indices.length, columns: 1 }, (from, to) => {
      for (let i = from; i < to; i++) indices[i] = targets[indices[i]];
    });
    return { ...keywords, columns: this.list.length };
  }
}
