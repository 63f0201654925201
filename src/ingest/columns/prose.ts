/**
 * Which column is the text: the one of long, varied prose, with names as a hint. The constants were set by
 * judgement, on made-up exports of surveys, tickets, reviews, posts and references; test/ingest has them.
 */
import { textOf } from './cells.js';
import { isQuestion, isTextName, stemOf, suggests, usuallyHolding } from './names.js';
import type { Sample } from './sample.js';
import { isPlaceholder } from './values.js';

/** Beyond about a hundred words, more length says nothing more, and lists of citations would outdo abstracts. */
const CHARACTERS_READ = 600;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const CHARACTERS_PER_WORD = 2.5;
const WORD = /(?<=^|\s)[("'“¿¡]?\p{L}[\p{L}\p{M}'’-]*[)"'”.,:;!?…]*(?=\s|$)/gu;
/** What separates the choices that were ticked in a survey, and also the clauses of a sentence. */
const PHRASE_END = /[,;|，；、┋]/;
/** An address, or a record in JSON or as Python prints it. The words inside it are not the row's own. */
const MACHINE_TEXT = /^\s*(https?:\/\/\S+\s*$|(\[\s*)?\{\s*["'][^"']*["']\s*:)/;
/** Of a text that is given both plain and as HTML, the plain one is to win. */
const MARKUP = /(<|&lt;)(br|\/[a-z]+)\b/;
const MARKUP_WEIGHT = 0.8;
/** A run of capitalised words is more often a name than a sentence. */
const NAME_WEIGHT = 0.3;
/** "Too slow" has more words than this, and a name, a code or a single word has fewer. */
const FEWEST_WORDS = 1.25;
/** A column with no more different values than this, each of which recurs, holds categories. */
const MOST_CATEGORIES = 12;

/** How much its name multiplies a column's score. The first plain name for text loses only if it holds categories. */
const WEIGHTS = { textName: 30, usual: 2.5, suggested: 2, other: 1, aside: 0.2, lastResort: 0.001 };

export interface Prose {
  name: string;
  score: number;
  /** How much prose a row has in it, on average and whatever the name. */
  amount: number;
  /** The mean number of words in a value. */
  words: number;
  /** Whether its name suggests text. */
  isNamed: boolean;
}

function wordsIn(text: string): number {
  const spaced = text.replace(UNSPACED, '');
  const words: string[] = spaced.match(WORD) ?? [];
  const capitalised = words.map((word) => /^\P{L}?\p{Lu}/u.test(word));
  const names = capitalised.filter((isCapital, at) => isCapital && capitalised[at + 1] !== false).length;
  return words.length - (1 - NAME_WEIGHT) * names + (text.length - spaced.length) / CHARACTERS_PER_WORD;
}

/** Near 1 for prose, and far less for a citation or an address with a place name in it. */
function letterShare(text: string): number {
  const letters = text.replace(/\P{L}+/gu, '').length;
  return letters && letters / (letters + text.replace(/\D+/g, '').length);
}

/**
 * The square root lets a column that most rows fill outdo one with a few long entries. A phrase counts only the first
 * time, so combinations of the same few choices amount to little.
 */
function measure(values: unknown[], rowCount: number) {
  const texts = values
    .map((value) => textOf(value) ?? '')
    .filter((text) => !isPlaceholder(text) && !MACHINE_TEXT.test(text));
  const phrases = new Map<string, number>();
  const counts: number[] = [];
  let amount = 0;
  for (const text of new Set(texts)) {
    let all = 0;
    let fresh = 0;
    const start = text.slice(0, CHARACTERS_READ);
    for (const written of start.split(PHRASE_END)) {
      const phrase = written.trim();
      const words = phrases.get(phrase) ?? wordsIn(phrase);
      all += words;
      if (!phrases.has(phrase)) fresh += words;
      phrases.set(phrase, words);
    }
    counts.push(all);
    amount += (letterShare(start) * Math.sqrt(fresh)) / rowCount;
  }
  return {
    amount: texts.some((text) => MARKUP.test(text)) ? MARKUP_WEIGHT * amount : amount,
    words: counts.reduce((sum, count) => sum + count, 0) / (counts.length || 1),
    isVaried: Math.min(counts.length, phrases.size) > Math.min(MOST_CATEGORIES, texts.length / 2),
    hasStrings: values.some((value) => typeof value === 'string' && /\p{L}/u.test(value)),
  };
}

/** Columns that share a name hold a list, such as the comments on a ticket. */
const isRepeated = (name: string, names: string[]) =>
  names.some((other) => other.startsWith(`${name} `) && stemOf(other) === stemOf(name));

/** The columns among `names` that could be the text, likeliest first. */
export function rankProse(sample: Sample, names: string[]): Prose[] {
  const usual = usuallyHolding('text', [...sample.columns.keys()]);
  const textName = usual.find((name) => isTextName(name) && sample.columns.get(name)!.length > 0);
  const measured = names.map((name) => ({ name, ...measure(sample.columns.get(name)!, sample.rowCount) }));
  const hasOriginal = measured.some(
    ({ name, isVaried, words }) =>
      isVaried &&
      words > FEWEST_WORDS &&
      suggests.original(name) &&
      !suggests.aside(name) &&
      !suggests.reaction(name),
  );
  const ranking: Prose[] = [];
  for (const { name, amount, words, isVaried, hasStrings } of measured) {
    const parent = sample.parents.get(name) ?? '';
    const own = name.slice(parent.length);
    // Elasticsearch wraps each document in "_source".
    const isAside = [own, parent.replace('_source', '')].some((part) => suggests.aside(part));
    const isNamed = usual.includes(name) || (suggests.text(own) && !suggests.date(own));
    const isProse = isVaried && words > FEWEST_WORDS && (!isAside || isQuestion(own));
    const mayBeText = isProse || name === textName || (hasStrings && (isNamed || sample.columns.size === 1));
    // Answers of one word each look like names, so they are taken only if there is nothing else.
    if (!mayBeText && !(isQuestion(own) && isVaried && hasStrings && !isAside)) continue;

    const isSecondary = (isNamed && isRepeated(name, names)) || (hasOriginal && suggests.reaction(own));
    let weight = isNamed || isQuestion(own) ? WEIGHTS.suggested : WEIGHTS.other;
    if (!mayBeText) weight = WEIGHTS.lastResort;
    else if (name === textName) weight = WEIGHTS.textName;
    else if (isAside || isSecondary) weight = WEIGHTS.aside;
    else if (usual.includes(name)) weight = WEIGHTS.usual;
    const least = name === textName && isVaried ? 1 : Number.EPSILON;
    ranking.push({ name, score: weight * Math.max(amount, least), amount, words, isNamed });
  }
  return ranking.sort((a, b) => b.score - a.score);
}
