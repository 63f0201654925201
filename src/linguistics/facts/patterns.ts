/** Finds the facts that a sentence states, by matching patterns against its words. */
import { excerptOf, isNoun, type Excerpt, type ParsedSentence, type Range } from '../words.js';
import { asideEnds } from './asides.js';
import { isClaimed } from './claims.js';
import { gapEnds, MAX_ELEMENTS, offersOf, parsePattern, type Element, type Offer } from './elements.js';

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

/** For each element of a pattern, the ranges that it took. */
type Match = Range[][];

const SEPARATOR = /^(,|、|and|or|和|与|及|以及|或)$/;

/** Matches patterns against one sentence. */
class Matcher {
  /** By word. Few words are reached by a pattern, so each is looked at on demand. */
  private readonly asides: number[][] = [];

  constructor(
    private readonly sentence: ParsedSentence,
    private readonly offers: readonly Offer[],
  ) {}

  /** At most one match from each word. One may start inside an aside of another, but not on a word that it took. */
  *matches(elements: readonly Element[]): Generator<Match> {
    const failed = new Set<number>();
    let taken: Range[] = [];
    for (let from = 0; from < this.sentence.words.length; from++) {
      if (taken.some((range) => range.from <= from && from < range.to)) continue;
      const match = this.match(elements, 0, from, failed);
      if (!match || match.flat().some((range) => taken.some((own) => own.from === range.from))) continue;
      taken = match.flat();
      yield match;
    }
  }

  /** `failed` holds the states that lead nowhere, so that none is tried twice. */
  private match(
    elements: readonly Element[],
    index: number,
    from: number,
    failed: Set<number>,
  ): Match | null {
    if (index === elements.length) return [];
    const state = from * MAX_ELEMENTS + index;
    if (failed.has(state)) return null;
    for (const taken of this.options(elements[index], from)) {
      const rest = this.match(elements, index + 1, taken.at(-1)?.to ?? from, failed);
      if (rest) return [taken, ...rest];
    }
    for (const to of index > 0 ? (this.asides[from] ??= asideEnds(this.sentence, from)) : []) {
      const rest = this.match(elements, index, to, failed);
      if (rest) return rest;
    }
    failed.add(state);
    return null;
  }

  /** The ways in which `element` can take words from `from` on, best first. */
  private options(element: Element, from: number): Range[][] {
    if (element.list)
      return this.listAt(element, from).map((_, i, items) => items.slice(0, items.length - i));
    const options = this.endsOf(element, from).map((to) => [{ from, to }]);
    return element.optional ? [...options, []] : options;
  }

  private endsOf({ literals, classes }: Element, from: number): number[] {
    const ends = classes.has('*') ? gapEnds(this.sentence, from) : [];
    const offer = this.offers[from];
    for (const { choice, to } of offer.classes) if (classes.has(choice)) ends.push(to);
    for (const { choice, to } of offer.literals) if (literals.has(choice)) ends.push(to);
    return ends;
  }

  /** The items of the list that starts at `from`: "apples, pears and plums". */
  private listAt(element: Element, from: number): Range[] {
    const items: Range[] = [];
    for (let to; (to = this.endsOf(element, from)[0]) > from;) {
      items.push({ from, to });
      for (from = to; SEPARATOR.test(this.sentence.words[from]?.normal);) from++;
      if (from === to) break;
    }
    return items;
  }
}

const spanOf = (match: Match): Range => ({ from: match.flat()[0].from, to: match.flat().at(-1)!.to });

/**
 * Whether the sentence vouches for a match. One without a verb, as "CEO Tim Cook", is taken for granted even by a
 * question. One with a verb must be claimed, and of its own ends: "a friend of Maria works for Google's rival" says
 * nothing of Maria or Google.
 */
function holds({ words }: ParsedSentence, elements: readonly Element[], match: Match): boolean {
  const { from, to } = spanOf(match);
  const endsInSlot = elements.at(-1)!.role !== undefined;
  const modifiesNext =
    /^['’]s$/.test(words[to]?.normal) || (words[to]?.normal === '的' && isNoun(words[to + 1]));
  const links = match.filter((_, i) => !elements[i].role).flat();
  const hasVerb = links.some((link) =>
    words.slice(link.from, link.to).some(({ partOfSpeech }) => /^(VERB|AUX)$/.test(partOfSpeech)),
  );
  // In 4岁的妹妹 the age is that of the noun after it.
  if (!hasVerb) return endsInSlot || !modifiesNext;
  const modifiesLast =
    /^(of|in|at|from|with)$/.test(words[from - 1]?.normal) && words[match.flat()[0].to]?.normal !== ',';
  if ((elements[0].role && modifiesLast) || (endsInSlot && modifiesNext)) return false;
  return isClaimed(words, { from, to });
}

/** The slots of each fact of a match. A list gives one fact for each item. */
function slotsOf(sentence: ParsedSentence, elements: readonly Element[], match: Match): Fact['slots'][] {
  const length = Math.max(...match.map((ranges) => ranges.length));
  return Array.from({ length }, (_, item) =>
    elements.flatMap(({ role }, i) => {
      const range = match[i][item] ?? match[i][0];
      return role && range?.to > range?.from ? { role, ...excerptOf(sentence, range) } : [];
    }),
  ).filter((slots) => slots.length > 0);
}

/** Compiles patterns into a function that finds their facts in a sentence. */
export function factFinder(patterns: readonly Pattern[]): (sentence: ParsedSentence) => Fact[] {
  const compiled = patterns.map(({ kind, name, pattern }) => {
    const elements = parsePattern(pattern);
    const required = elements.filter(({ classes, optional }) => classes.size === 0 && !optional);
    return { kind, name, elements, required };
  });
  const literals = new Set(
    compiled.flatMap(({ elements }) => elements.flatMap(({ literals }) => [...literals])),
  );

  return (sentence) => {
    const offers = offersOf(sentence, (text) => literals.has(text));
    const present = [...new Set(offers.flatMap((offer) => offer.literals.map(({ choice }) => choice)))];
    // Most sentences lack a word that a pattern requires.
    const candidates = compiled.filter(({ required }) =>
      required.every((element) => present.some((literal) => element.literals.has(literal))),
    );
    if (candidates.length === 0) return [];

    const matcher = new Matcher(sentence, offers);
    const facts = new Map<string, Fact>();
    for (const { kind, name, elements } of candidates) {
      for (const match of matcher.matches(elements)) {
        if (!holds(sentence, elements, match)) continue;
        for (const slots of slotsOf(sentence, elements, match)) {
          // Two patterns may find one fact.
          const key = JSON.stringify([kind, name, slots]);
          if (!facts.has(key)) facts.set(key, { kind, name, ...excerptOf(sentence, spanOf(match)), slots });
        }
      }
    }
    return [...facts.values()].sort((a, b) => a.start - b.start);
  };
}
