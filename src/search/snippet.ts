import type { Analyzer, Token } from '../text/analyzer.js';

/** Only this many characters of a text are searched for a snippet, which bounds the cost of a hit. */
const SCANNED = 200_000;

/** A passage of a text. It is plain text: what to mark is given as places in it. */
export interface Snippet {
  readonly text: string;
  /** Where the passage starts in the whole text. Like the highlights, it counts UTF-16 units. */
  readonly start: number;
  readonly highlights: readonly { start: number; end: number }[];
}

/** The passage of at most `length` characters whose distinct terms have the most weight. */
export function findSnippet(
  text: string,
  analyzer: Analyzer,
  weights: ReadonlyMap<string, number>,
  length = 200,
): Snippet {
  const tokens = analyzer.tokens(text.slice(0, SCANNED));
  const marked = tokens.filter(
    ({ term, start, end }) => term !== null && weights.has(term) && end - start <= length,
  );
  const [first, last] = heaviestRun(marked, weights, length);

  // A third of the spare room goes before the matches. Then both ends move in to the edges of words.
  const earliest = Math.max(
    0,
    Math.min(first - Math.floor((length - last + first) / 3), text.length - length),
  );
  const start = earliest === 0 ? 0 : tokens.find((token) => token.start >= earliest)!.start;
  const latest = start + length;
  const lastWord = tokens.findLast((token) => token.start >= start && token.end <= latest);
  const end = latest >= text.length ? text.length : Math.max(last, lastWord?.end ?? latest);

  const highlights: { start: number; end: number }[] = [];
  for (const token of marked.filter((token) => token.start >= start && token.end <= end)) {
    const previous = highlights.at(-1);
    // Phrases and character pairs overlap.
    if (previous && token.start - start < previous.end)
      previous.end = Math.max(previous.end, token.end - start);
    else highlights.push({ start: token.start - start, end: token.end - start });
  }
  // A text with no word may be cut inside a surrogate pair.
  return { text: text.slice(start, end).replace(/[\ud800-\udbff]$/, ''), start, highlights };
}

function heaviestRun(
  marked: Token[],
  weights: ReadonlyMap<string, number>,
  length: number,
): [number, number] {
  const inside = new Map<string, number>();
  let best: [number, number] = [0, 0];
  let [weight, heaviest, oldest] = [0, 0, 0];
  const count = (term: string, change: 1 | -1) => {
    const before = inside.get(term) ?? 0;
    inside.set(term, before + change);
    if (before === 0 || before + change === 0) weight += change * weights.get(term)!;
  };
  for (const token of marked) {
    count(token.term!, 1);
    while (token.end - marked[oldest].start > length) count(marked[oldest++].term!, -1);
    if (weight > heaviest * (1 + 1e-9)) [heaviest, best] = [weight, [marked[oldest].start, token.end]];
  }
  return best;
}
