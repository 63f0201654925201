/**
 * Which column is the text: the one of long, varied prose, with names as a hint. The constants were set by
 * judgement, on made-up exports of surveys, tickets, reviews, posts and references; test/ingest has them.
 */
import { textOf } from './cells.js';
import { isTextName, stemOf, suggests, usuallyHolding } from './names.js';
import type { Sample } from './sample.js';
import { isPlaceholder } from './values.js';

/** Beyond about a hundred words, more length says nothing more, and lists of citations would outdo abstracts. */
const CHARACTERS_READ = 600;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const CHARACTERS_PER_WORD = 2.5;
const WORD = /(?<=^|\s)[("'“¿¡]?\p{L}[\p{L}\p{M}'’-]*[)"'”.,:;!?…]*(?=\s|$)/gu;
/** A run of capitalised words is more often a name than a sentence. */
const NAME_WEIGHT = 0.3;
/** "Too slow" has more words than this, and a name, a code or a single word has fewer. */
const FEWEST_WORDS = 1.25;
/** A column with no more different values than this, each of which recurs, holds categories. */
const MOST_CATEGORIES = 12;

/** How much its name multiplies a column's score. The first plain name for text loses only if it holds next to none. */
const WEIGHTS = { textName: 30, usual: 2.5, suggested: 2, other: 1, aside: 0.2 };

export interface Prose {
  name: string;
  score: number;
  /** The mean number of words in a value. */
  words: number;
  /** Whether its name suggests text. */
  isNamed: boolean;
}

function wordsIn(text: string): number {
  const start = text.slice(0, CHARACTERS_READ);
  const spaced = start.replace(UNSPACED, '');
  const words: string[] = spaced.match(WORD) ?? [];
  const capitalised = words.map((word) => /^\P{L}?\p{Lu}/u.test(word));
  const names = capitalised.filter((isCapital, at) => isCapital && capitalised[at + 1] !== false).length;
  return words.length - (1 - NAME_WEIGHT) * names + (start.length - spaced.length) / CHARACTERS_PER_WORD;
}

/** The square root lets a column that most rows fill outdo one with a few long entries. Repeats count once. */
function measure(values: unknown[], rowCount: number) {
  const texts = values.map((value) => textOf(value) ?? '').filter((text) => !isPlaceholder(text));
  const counts = [...new Set(texts)].map(wordsIn);
  return {
    amount: counts.reduce((sum, count) => sum + Math.sqrt(count), 0) / rowCount,
    words: counts.reduce((sum, count) => sum + count, 0) / (counts.length || 1),
    isVaried: counts.length > Math.min(MOST_CATEGORIES, texts.length / 2),
    hasStrings: values.some((value) => typeof value === 'string' && /\p{L}/u.test(value)),
  };
}

/** The columns among `names` that could be the text, likeliest first. */
export function rankProse(sample: Sample, names: string[]): Prose[] {
  const usual = usuallyHolding('text', [...sample.columns.keys()]);
  const textName = usual.find((name) => isTextName(name) && sample.columns.get(name)!.length > 0);
  const ranking: Prose[] = [];
  for (const name of names) {
    const { amount, words, isVaried, hasStrings } = measure(sample.columns.get(name)!, sample.rowCount);
    const parent = sample.parents.get(name) ?? '';
    const own = name.slice(parent.length);
    const isAside = [own, parent].some(
      (part) => suggests.aside(part.replace('_source', '')) || suggests.people(part),
    );
    const isNamed = usual.includes(name) || (suggests.text(own) && !suggests.date(own));
    const isProse = isVaried && words > FEWEST_WORDS && !isAside;
    if (!isProse && !(isNamed && hasStrings) && name !== textName && sample.columns.size > 1) continue;

    let weight = usual.includes(name) ? WEIGHTS.usual : isNamed ? WEIGHTS.suggested : WEIGHTS.other;
    if (name === textName) weight = WEIGHTS.textName;
    // Columns that share a name hold a list, such as the comments on a ticket.
    else if (
      isAside ||
      (isNamed && names.some((other) => other.startsWith(`${name} `) && stemOf(other) === stemOf(name)))
    )
      weight *= WEIGHTS.aside;
    ranking.push({ name, score: weight * Math.max(amount, Number.EPSILON), words, isNamed });
  }
  return ranking.sort((a, b) => b.score - a.score);
}
