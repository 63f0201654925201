import type { Span } from '../text/tokens.js';
import type { Keyword, KeywordReader } from './keywords.js';

/** A long text is read in pieces of about this many characters, each of which takes a few milliseconds. */
const PIECE = 50_000;
/** Sums of the same weights in another order differ by less than this factor. */
const ROUNDING = 1 + 1e-9;

/** A passage of a text. It is plain text: what to mark is given as places in it. */
export interface Snippet {
  readonly text: string;
  /** Where the passage starts in the whole text. Like the highlights, it counts UTF-16 units. */
  readonly start: number;
  readonly highlights: readonly Highlight[];
}

export interface Highlight extends Span {
  /** Whether it is only related to the query, and no word of it. */
  readonly related: boolean;
}

/** What a snippet should show, in at most `length` characters. */
export interface Sought {
  readonly reader: KeywordReader;
  readonly weights: ReadonlyMap<string, number>;
  /** The terms among them that the query lacks. */
  readonly related: ReadonlySet<string>;
  readonly length: number;
}

/** A stretch from one match to another, and the weight of the distinct terms in it. */
interface Run extends Span {
  readonly weight: number;
}

/** Of two runs with the same terms the tighter is better, so that a phrase wins over its scattered words. */
const beats = (run: Run, other: Run) =>
  run.weight > other.weight * ROUNDING ||
  (run.weight * ROUNDING > other.weight && run.end - run.start < other.end - other.start);

/** Seeks the passage whose distinct terms have the most weight, and yields the best so far after each piece of the text. */
export function* seekSnippet(text: string, { reader, weights, related, length }: Sought): Generator<Snippet> {
  let best: Run | undefined;
  let snippet!: Snippet;
  for (let from = 0, to; !best || from < text.length; from = to) {
    // A piece ends at white space or after a Chinese full stop, if there is any near.
    to = from + PIECE + 1 + text.slice(from + PIECE, from + 2 * PIECE).search(/[\s。]/);
    const piece = text.slice(from, to);
    const keywords = reader.keywords(piece).sort((a, b) => a.start - b.start || a.end - b.end);
    const matches = keywords.filter(
      ({ term, kind, start, end }) => kind !== 'STOP_WORD' && weights.has(term) && end - start <= length,
    );
    const run = heaviestRun(matches, weights, length);
    if (!best || beats(run, best)) {
      best = run;
      const { start, end } = widened(run, keywords, piece.length, length);
      // A text with no word may be cut inside a surrogate pair.
      const shown = piece.slice(start, end).replace(/[\ud800-\udbff]$/, '');
      snippet = {
        text: shown,
        start: from + start,
        highlights: highlightsIn({ start, end }, matches, related),
      };
    }
    yield snippet;
  }
}

function heaviestRun(matches: readonly Keyword[], weights: ReadonlyMap<string, number>, length: number): Run {
  const inside = new Map<string, number>();
  let best: Run = { start: 0, end: 0, weight: 0 };
  let weight = 0;
  let oldest = 0;
  const count = (term: string, change: 1 | -1) => {
    const before = inside.get(term) ?? 0;
    inside.set(term, before + change);
    if (before === 0 || before + change === 0) weight += change * weights.get(term)!;
  };
  for (const { term, end } of matches) {
    count(term, 1);
    while (end - matches[oldest].start > length || inside.get(matches[oldest].term)! > 1)
      count(matches[oldest++].term, -1);
    const run = { start: matches[oldest].start, end, weight };
    if (beats(run, best)) best = run;
  }
  return best;
}

/** A third of the spare room goes before the run. Then both ends move in to the edges of words. */
function widened(run: Span, words: readonly Span[], textLength: number, length: number): Span {
  const spare = length - (run.end - run.start);
  const earliest = Math.min(run.start - Math.floor(spare / 3), textLength - length);
  const start = earliest <= 0 ? 0 : words.find((word) => word.start >= earliest)!.start;
  const latest = start + length;
  const lastWord = words.findLast((word) => word.start >= start && word.end <= latest);
  return { start, end: latest >= textLength ? textLength : Math.max(run.end, lastWord?.end ?? latest) };
}

function highlightsIn(
  { start, end }: Span,
  matches: readonly Keyword[],
  related: ReadonlySet<string>,
): Highlight[] {
  const highlights: Highlight[] = [];
  for (const match of matches.filter((match) => match.start >= start && match.end <= end)) {
    const next = { start: match.start - start, end: match.end - start, related: related.has(match.term) };
    // Compounds overlap their words, and character pairs each other.
    const previous = next.start < (highlights.at(-1)?.end ?? 0) ? highlights.pop()! : next;
    highlights.push({
      start: previous.start,
      end: Math.max(previous.end, next.end),
      related: previous.related && next.related,
    });
  }
  return highlights;
}
