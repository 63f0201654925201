/**
 * The language of patterns, such as `subject:PERSON , the? object:NP`. White space parts the elements, and each is
 * `[role:]choice[|choice…][?|+]`. A choice is a word in any inflection, a part of speech, an entity type, ENTITY, NP
 * (a name or noun phrase) or `*` (up to five words). `?` makes it optional, and `+` takes a list.
 */
import { LatentError, quote } from '../../errors.js';
import type { ParsedSentence } from '../words.js';
import { isHedge } from './claims.js';

/** Choices are kept in sets, so that an element costs the same however many it has. */
export interface Element {
  readonly role?: string;
  readonly literals: ReadonlySet<string>;
  readonly classes: ReadonlySet<string>;
  readonly optional: boolean;
  readonly list: boolean;
}

export const MAX_ELEMENTS = 16;
const MAX_GAP = 5;
/** The tagger may cut a literal into this many words: 位 / 于. */
const MAX_LITERAL_WORDS = 8;

const isClass = (choice: string) => /^(\*|[A-Z][A-Z_]*)$/.test(choice);

export function parsePattern(pattern: string): Element[] {
  const refuse = (problem: string) =>
    new LatentError(
      'BAD_INPUT',
      `The pattern ${quote(pattern)} ${problem}. Write it like "subject:PERSON join object:ORGANIZATION".`,
    );
  const elements = (pattern.match(/\S+/g) ?? []).map((source) => {
    const [, role, body, suffix] = /^(?:(\w+):(?=.))?(.+?)([?+]?)$/.exec(source)!;
    const choices = body.split('|');
    if (choices.includes('') || /^\w+:$/.test(body)) throw refuse(`has an empty choice in ${quote(source)}`);
    if (body === '*' && (role || suffix)) throw refuse('gives * a role or a suffix');
    const literals = choices.filter((choice) => !isClass(choice));
    return {
      role,
      literals: new Set(literals.map((word) => word.normalize('NFKC').toLowerCase())),
      classes: new Set(choices.filter(isClass)),
      optional: suffix === '?',
      list: suffix === '+',
    };
  });
  if (elements.length > MAX_ELEMENTS) throw refuse(`has more than ${MAX_ELEMENTS} elements`);
  if (!elements.some(({ role, optional }) => role && !optional))
    throw refuse('has no required element with a role');
  if (elements.filter(({ list }) => list).length > 1) throw refuse('has more than one list');
  return elements;
}

/** A choice that the words from some point on satisfy, and where they end. */
export interface MetChoice {
  readonly choice: string;
  readonly to: number;
}

/** What a sentence offers to an element at one word, best first. */
export interface Offer {
  readonly classes: readonly MetChoice[];
  readonly literals: readonly MetChoice[];
}

/** The offers at each word of a sentence, and at its end. `isLiteral` tells which words any pattern asks for. */
export function offersOf(sentence: ParsedSentence, isLiteral: (text: string) => boolean): Offer[] {
  const { words, mentions, things } = sentence;
  const offers = words.map(({ partOfSpeech, lemma, normal }, from) => {
    const literals = lemma !== normal && isLiteral(lemma) ? [{ choice: lemma, to: from + 1 }] : [];
    let joined = '';
    for (let to = from + 1; to <= Math.min(words.length, from + MAX_LITERAL_WORDS); to++) {
      joined += words[to - 1].normal;
      if (isLiteral(joined)) literals.push({ choice: joined, to });
      if (words[to]?.start > words[to - 1].end) break;
    }
    return { literals, classes: [{ choice: partOfSpeech as string, to: from + 1 }] };
  });
  for (const { from, to } of things) offers[from].classes.unshift({ choice: 'NP', to });
  for (const { from, to, type } of mentions)
    offers[from].classes.unshift({ choice: type, to }, { choice: 'ENTITY', to });
  return [...offers, { literals: [], classes: [] }];
}

/** Where a gap that starts at word `from` can end. It hides no denial: "did not buy" is no purchase. */
export function gapEnds({ words }: ParsedSentence, from: number): number[] {
  const ends = [from];
  for (let i = from; i < Math.min(from + MAX_GAP, words.length); i++) {
    if (/^[,;]$/.test(words[i].normal) || isHedge(words, i)) break;
    ends.push(i + 1);
  }
  return ends;
}
