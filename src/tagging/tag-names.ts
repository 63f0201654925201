import { foldTag } from '../fold-tag.js';
import { columnCounts, rowVector, type SparseMatrix } from '../math/matrix.js';
import { buildRows } from '../math/sparse-builder.js';
import type { Analyzer } from '../text/analyzer.js';

interface Tagging {
  /** Documents × tags, 1 where the document has the tag. */
  readonly tags: SparseMatrix;
  readonly tagNames: readonly string[];
}

/** Gives the documents of tags that differ only in case or width to the commonest spelling. The others lose their names. */
export function withOneSpelling({ tags, tagNames }: Tagging): Tagging {
  const uses = columnCounts(tags);
  const folded = tagNames.map(foldTag);
  const commonest = new Map<string, number>();
  folded.forEach((name, tag) => {
    if (!commonest.has(name) || uses[tag] > uses[commonest.get(name)!]) commonest.set(name, tag);
  });
  if (commonest.size === tagNames.length) return { tags, tagNames };
  const targets = folded.map((name) => commonest.get(name)!);
  const merged = buildRows(tags.rows, tags.columns, (builder, row) => {
    for (const tag of rowVector(tags, row).indices) builder.add(targets[tag], 1);
  });
  // A document may have had two spellings.
  merged.values.fill(1);
  return { tags: merged, tagNames: tagNames.map((name, tag) => (targets[tag] === tag ? name : '')) };
}

/** The distinct terms in the name of each tag. */
export function nameTerms(names: readonly string[], analyzer: Analyzer): string[][] {
  return names.map((name) => [...new Set(analyzer.tokens(name).flatMap(({ term }) => term ?? []))]);
}

/** The tags by number, and the search for their names in a text. */
export class TagNames {
  readonly names: string[] = [];
  /** The terms of each name. */
  readonly terms: (readonly string[])[] = [];
  /** The summed weight of each name's terms. */
  readonly rarities: number[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly tagsByTerm = new Map<string, number[]>();

  constructor(private readonly weightOf: (term: string) => number) {}

  numberOf(name: string): number | undefined {
    return this.numbers.get(foldTag(name));
  }

  mentions(term: string): boolean {
    return this.tagsByTerm.has(term);
  }

  add(name: string, terms: readonly string[]): number {
    const tag = this.names.push(name) - 1;
    this.numbers.set(foldTag(name), tag);
    this.terms.push(terms);
    this.rarities.push(terms.reduce((total, term) => total + this.weightOf(term), 0));
    for (const term of terms) {
      if (!this.tagsByTerm.get(term)?.push(tag)) this.tagsByTerm.set(term, [tag]);
    }
    return tag;
  }

  /** Calls `visit` for each of `terms` in each name, with the term's share of that name's weight. */
  match(terms: readonly string[], visit: (tag: number, share: number, position: number) => void): void {
    terms.forEach((term, position) => {
      const tags = this.tagsByTerm.get(term);
      const weight = tags ? this.weightOf(term) : 0;
      if (weight > 0) for (const tag of tags!) visit(tag, weight / this.rarities[tag], position);
    });
  }
}
