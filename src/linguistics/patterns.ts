/**
 * Patterns over the words of a sentence, such as `subject:PERSON , the? object:NP`. White space parts the elements,
 * and each is `[role:]choice[|choice…][?|+]`. A choice is a word in any inflection, a part of speech, an entity type,
 * ENTITY, NP (a name or noun phrase) or `*` (up to five words). `?` makes it optional, and `+` takes a list.
 */
import { LatentError, quote } from '../errors.js';
import type { Mention } from './entities.js';
import { excerptOf, type Excerpt, type Range, type Sentence } from './words.js';

export type FactKind = 'ATTRIBUTE' | 'RELATION' | 'EVENT' | 'IS_A';

export interface Pattern {
  readonly kind: FactKind;
  readonly name: string;
  readonly pattern: string;
}

export interface Fact extends Excerpt {
  readonly kind: FactKind;
  readonly name: string;
  readonly slots: readonly (Excerpt & { readonly role: string })[];
}

/** A sentence with its entities, and with its names and noun phrases together as `things`. */
export interface ParsedSentence extends Sentence {
  readonly mentions: readonly Mention[];
  readonly things: readonly Range[];
}

interface Element {
  readonly role?: string;
  readonly literals: readonly string[];
  readonly classes: readonly string[];
  readonly optional: boolean;
  readonly list: boolean;
}

const MAX_ELEMENTS = 16;
const MAX_GAP = 5;
const SEPARATOR = /^(,|、|and|or|和|与|及|以及|或)$/;

function parse(pattern: string): Element[] {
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
    const classes = choices.filter((choice) => /^(\*|[A-Z][A-Z_]*)$/.test(choice));
    const literals = choices
      .filter((choice) => !classes.includes(choice))
      .map((word) => word.normalize('NFKC').toLowerCase());
    return { role, literals, classes, optional: suffix === '?', list: suffix === '+' };
  });
  if (elements.length > MAX_ELEMENTS) throw refuse(`has more than ${MAX_ELEMENTS} elements`);
  if (!elements.some(({ role, optional }) => role && !optional))
    throw refuse('has no required element with a role');
  if (elements.filter(({ list }) => list).length > 1) throw refuse('has more than one list');
  return elements;
}

/** Where `element` can end if it starts at word `from`, best first. */
function endsOf(
  { literals, classes }: Element,
  { words, mentions, things }: ParsedSentence,
  from: number,
): number[] {
  const ends: number[] = [];
  if (from >= words.length) return classes.includes('*') ? [from] : ends;
  for (const name of classes) {
    if (name === '*') {
      for (let to = from; to <= Math.min(from + MAX_GAP, words.length); to++) {
        ends.push(to);
        // A gap does not hide a denial: "did not buy" is no purchase.
        if (/^(not|never|[,;不没未]|没有)$/.test(words[to]?.normal)) break;
      }
    } else if (name === words[from].partOfSpeech) ends.push(from + 1);
    else {
      const found =
        name === 'NP'
          ? things.find((thing) => thing.from === from)
          : mentions.find((mention) => mention.from === from && (name === 'ENTITY' || name === mention.type));
      if (found) ends.push(found.to);
    }
  }
  for (const literal of literals) {
    // The tagger may cut a literal into several words: 位 / 于.
    let [joined, to] = [words[from].normal, from + 1];
    while (to < words.length && joined.length < literal.length && literal.startsWith(joined))
      joined += words[to++].normal;
    if (joined === literal) ends.push(to);
    else if (words[from].lemma === literal) ends.push(from + 1);
  }
  return ends;
}

/** The items of the list that starts at `from`: "apples, pears and plums". */
function listAt(element: Element, sentence: ParsedSentence, from: number): Range[] {
  const items: Range[] = [];
  for (let to; (to = endsOf(element, sentence, from)[0]) > from;) {
    items.push({ from, to });
    for (from = to; SEPARATOR.test(sentence.words[from]?.normal);) from++;
    if (from === to) break;
  }
  return items;
}

/** For each element, the ranges that it took; null if there is no match. `failed` keeps the search polynomial. */
function match(
  elements: readonly Element[],
  sentence: ParsedSentence,
  index: number,
  from: number,
  failed: Set<number>,
): Range[][] | null {
  if (index === elements.length) return [];
  const element = elements[index];
  const state = from * MAX_ELEMENTS + index;
  if (failed.has(state)) return null;
  const options = element.list
    ? listAt(element, sentence, from).map((_, i, items) => items.slice(0, items.length - i))
    : endsOf(element, sentence, from).map((to) => [{ from, to }]);
  if (element.optional) options.push([]);
  for (const taken of options) {
    const rest = match(elements, sentence, index + 1, taken.at(-1)?.to ?? from, failed);
    if (rest) return [taken, ...rest];
  }
  failed.add(state);
  return null;
}

/** Compiles patterns into a function that finds their facts in a sentence. A list gives one fact for each item. */
export function factFinder(patterns: readonly Pattern[]): (sentence: ParsedSentence) => Fact[] {
  const compiled = patterns.map(({ kind, name, pattern }) => {
    const elements = parse(pattern);
    const required = elements.filter(({ classes, optional }) => classes.length === 0 && !optional);
    return { kind, name, elements, required };
  });

  // Most sentences lack a word that a pattern requires. A literal may also start with a shorter word.
  const literals = new Set(compiled.flatMap(({ required }) => required.flatMap(({ literals }) => literals)));
  const beginnings = new Map<string, string[]>();
  for (const literal of literals) {
    for (let length = 1; length < literal.length && !/^[a-z]+$/.test(literal); length++)
      beginnings.set(literal.slice(0, length), [
        ...(beginnings.get(literal.slice(0, length)) ?? []),
        literal,
      ]);
  }

  return (sentence) => {
    const { words } = sentence;
    const facts: Fact[] = [];
    const forms = new Set<string>();
    for (const { normal, lemma } of words) {
      if (literals.has(normal)) forms.add(normal);
      if (literals.has(lemma)) forms.add(lemma);
    }
    const joined = words.some(({ normal }) => beginnings.has(normal))
      ? words.map(({ normal }) => normal).join('')
      : '';
    for (const { normal } of words)
      for (const literal of beginnings.get(normal) ?? []) if (joined.includes(literal)) forms.add(literal);
    const occurs = (literal: string) => forms.has(literal);
    for (const { kind, name, elements, required } of compiled) {
      if (!required.every(({ literals }) => literals.some(occurs))) continue;
      const failed = new Set<number>();
      for (let from = 0; from < words.length; from++) {
        const taken = match(elements, sentence, 0, from, failed);
        if (!taken) continue;
        const to = taken.flat().at(-1)!.to;
        for (let item = 0; item < Math.max(...taken.map(({ length }) => length)); item++) {
          const slots = elements.flatMap(({ role }, i) => {
            const range = taken[i][item] ?? taken[i][0];
            return role && range?.to > range?.from ? { role, ...excerptOf(sentence, range) } : [];
          });
          if (slots.length > 0) facts.push({ kind, name, ...excerptOf(sentence, { from, to }), slots });
        }
        from = Math.max(from, to - 1);
      }
    }
    return facts.sort((a, b) => a.start - b.start);
  };
}
