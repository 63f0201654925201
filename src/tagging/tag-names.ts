import type { Analyzer } from '../text/analyzer.js';

/** The distinct terms in the name of each tag.  */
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
    return this.numbers.get(name);
  }

  mentions(term: string): boolean {
    return this.tagsByTerm.has(term);
  }

  add(name: string, terms: readonly string[]): number {
    const tag = this.names.push(name) - 1;
    this.numbers.set(name, tag);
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
