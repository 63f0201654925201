import type { PartOfSpeech } from '../text/parts-of-speech.js';
import type { Span } from '../text/tokens.js';

/** A span with the characters that stand there. */
export interface Excerpt extends Span {
  readonly text: string;
}

/** A tagged token: a word, a number or a mark. */
export interface Word extends Excerpt {
  /** In lower case or simplified Chinese, with contractions written out: "not" for "n't". */
  readonly normal: string;
  /** The dictionary form, in lower case. */
  readonly lemma: string;
  readonly partOfSpeech: PartOfSpeech;
  /** Whether a line ends between the word before and this one. Names and phrases stop there. */
  readonly opensLine: boolean;
  /** The finer tag that jieba gave a Chinese word. Other words have none. */
  readonly chineseTag?: string;
  /** The label that a trained tagger gave it. */
  readonly label?: string;
}

/** A word as a tagger gives it, with offsets into the stretch that was tagged. */
export type TaggedToken = Omit<Word, 'text' | 'opensLine'>;

export interface Sentence extends Excerpt {
  readonly words: readonly Word[];
}

/** The words of a sentence from `from` up to, and not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** An entity among the words of a sentence. The built-in rules give `NAME` to one whose type they cannot tell. */
export interface Mention extends Range {
  readonly type: string;
}

/** A sentence with its entities, in order and without overlap. */
export interface NamedSentence extends Sentence {
  readonly mentions: readonly Mention[];
}

/** A sentence with its names and noun phrases together as `things`. */
export interface ParsedSentence extends NamedSentence {
  readonly things: readonly Range[];
}

export function excerptOf({ text, start: offset, words }: Sentence, { from, to }: Range): Excerpt {
  const { start } = words[from];
  const { end } = words[to - 1];
  return { text: text.slice(start - offset, end - offset), start, end };
}

/** All of `top`, and those of `under` that overlap none of them, in order. */
export function overlay<R extends Range>(top: readonly R[], under: readonly R[]): readonly R[] {
  if (top.length === 0) return under;
  const free = under.filter(({ from, to }) => !top.some((range) => range.from < to && from < range.to));
  return [...top, ...free].sort((a, b) => a.from - b.from);
}

export const isNoun = (word?: Word) => word?.partOfSpeech === 'NOUN' || word?.partOfSpeech === 'PROPN';

export const isChinese = (word?: Word) => word?.chineseTag !== undefined;

/** Whether word `index` is a hyphen with a word hard against either side, as in "real-time". */
export const isHyphen = (words: readonly Word[], index: number) =>
  words[index]?.text === '-' &&
  words[index - 1]?.end === words[index].start &&
  words[index + 1]?.start === words[index].end;

/** The entries of a list that is written with white space between them. `_` stands for a space. */
export const wordSet = (list: string): ReadonlySet<string> =>
  new Set(list.match(/\S+/g)!.map((entry) => entry.replaceAll('_', ' ')));

/** For each key of `lists`, the entries of its list, mapped to that key. */
export function wordTable<Value extends string>(
  lists: Partial<Record<Value, string>>,
): ReadonlyMap<string, Value> {
  const rows = Object.entries(lists) as [Value, string][];
  return new Map(rows.flatMap(([value, list]) => [...wordSet(list)].map((entry) => [entry, value] as const)));
}
