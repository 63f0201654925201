/** Entities by maximum entropy (Borthwick 1999): a classifier labels each token, and a beam keeps the labels consistent. */
import { z } from 'zod';
import { optionGroup } from '../../options.js';
import { tagChinese } from '../chinese.js';
import type { Mention } from '../entities.js';
import { surnames } from '../gazetteer.js';
import { isChinese, type Sentence } from '../words.js';
import { hasLabelPerToken, label, tokens } from './data.js';
import { expect } from './hmm.js';
import { annotatorKind, labelSet, seed } from './kind.js';
import { classify, hash, mix, trainMaxent, type Maxent } from './maxent.js';
import { shapeOf, spellingFeatures } from './spelling.js';

export interface EntityTagger {
  readonly classifier: Maxent;
  readonly beam: number;
  /** Whether the data had Chinese a character to a token. Texts are then cut the same way. */
  readonly byCharacter: boolean;
}

const usualTypes = new Map([
  ['PER', 'PERSON'],
  ['LOC', 'PLACE'],
  ['GPE', 'PLACE'],
  ['ORG', 'ORGANIZATION'],
]);

/** The entities that labels mark, in IOB1, IOB2, BIOES or BMES. */
export function mentionsOf(labels: readonly string[]): Mention[] {
  const mentions: { from: number; to: number; type: string }[] = [];
  labels.forEach((label, i) => {
    if (label === 'O') return;
    const [last, type] = [mentions.at(-1), label.slice(2)];
    if (/^[IME]/.test(label) && last?.to === i && last.type === type && !/^[ES]/.test(labels[i - 1]))
      last.to++;
    else mentions.push({ from: i, to: i + 1, type });
  });
  return mentions;
}

/** Labels that mark the ends of entities too, so that the classifier learns what ends one. */
function toBioes(labels: readonly string[]): string[] {
  const marks = labels.map(() => 'O');
  for (const { from, to, type } of mentionsOf(labels)) {
    marks.fill(`I-${type}`, from, to)[from] = `B-${type}`;
    marks[to - 1] = `${to - from > 1 ? 'E' : 'S'}-${type}`;
  }
  return marks;
}

const canFollow = (last: string, next: string) =>
  /^[BI]/.test(last) ? /^[IE]/.test(next) && next.slice(2) === last.slice(2) : !/^[IE]/.test(next);

/** Label probabilities given that the whole sequence is well formed: forward-backward over the allowed transitions. */
function wellFormed(labels: readonly string[]): (shares: Float64Array[]) => Float64Array[] {
  const chain = {
    start: Float64Array.from(labels, (next) => Number(canFollow('O', next))),
    transitions: Float64Array.from(
      labels.flatMap((last) => [...labels, 'O'].map((next) => Number(canFollow(last, next)))),
    ),
  };
  return (shares) => expect(chain, shares).posteriors;
}

const HAN = /^\p{sc=Han}+$/u;

/** What features are made of. Chinese tokens also get what jieba says of the word that they stand in. */
const [TOKEN, SHAPE, CLASS, WORD, WORD_BEFORE, WORD_AFTER, CLASSES_AROUND, ENDS, ATTRIBUTES] =
  Array(9).keys();

/** The hash of each attribute of each token. */
function attributesOf(tokens: readonly string[]): Int32Array {
  const attributes = new Int32Array(ATTRIBUTES * tokens.length);
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    const isHan = HAN.test(tokens[from]);
    while (isHan && HAN.test(tokens[to] ?? '')) to++;
    const words = isHan ? tagChinese(tokens.slice(from, to).join('')) : [];
    for (let i = from, offset = 0, at = 0; i < to; offset += tokens[i++].length) {
      while (words[at]?.end <= offset) at++;
      const [token, word, before, after] = [tokens[i], words[at], words[at - 1], words[at + 1]];
      const place = word
        ? 1 + Number(word.start === offset) + 2 * Number(word.end <= offset + token.length)
        : 0;
      const shape = isHan ? String(surnames.has(token)) : shapeOf(token);
      const row = attributes.subarray(ATTRIBUTES * i);
      row[TOKEN] = hash(0, token.toLowerCase());
      row[SHAPE] = hash(0, shape);
      row[CLASS] = hash(place, word?.chineseTag ?? shape);
      row[WORD] = hash(place, word?.normal ?? token);
      row[WORD_BEFORE] = hash(place, before?.normal ?? tokens[from - 1]);
      row[WORD_AFTER] = hash(place, after?.normal ?? tokens[to]);
      row[CLASSES_AROUND] = mix(mix(row[CLASS], hash(0, before?.chineseTag)), hash(0, after?.chineseTag));
      row[ENDS] = mix(row[CLASS], hash(word?.normal.length ?? 0, word?.normal.at(-1)));
    }
  }
  return attributes;
}

const around = (attribute: number, ...offsets: number[]) => offsets.flatMap((offset) => [offset, attribute]);

/** Each feature is a conjunction of attributes, given as pairs of an offset from the token and an attribute. */
const TEMPLATES = [
  ...[-2, -1, 0, 1, 2].flatMap((offset) =>
    [TOKEN, CLASS, WORD].map((attribute) => around(attribute, offset)),
  ),
  ...[-2, -1, 0, 1].map((offset) => around(TOKEN, offset, offset + 1)),
  ...[WORD_BEFORE, WORD_AFTER, CLASSES_AROUND, ENDS].map((attribute) => around(attribute, 0)),
  ...[-1, 1].flatMap((offset) => [around(CLASS, 0, offset), [0, CLASS, offset, TOKEN]]),
  around(TOKEN, -1, 1),
  around(TOKEN, -1, 0, 1),
  around(SHAPE, -2, -1, 0, 1),
  around(WORD_BEFORE, -2),
  around(WORD_AFTER, 2),
];

/** How far the head of a name may be from its first token, and the reverse. */
const REACH = 8;

function featuresOf(tokens: readonly string[], attributes: Int32Array, i: number): number[] {
  const at = (offset: number, attribute: number) =>
    i + offset < 0 || i + offset >= tokens.length ? 0 : attributes[ATTRIBUTES * (i + offset) + attribute];
  const features = tokens[i].length > 1 ? spellingFeatures(tokens[i]) : [];
  for (let number = 0; number < TEMPLATES.length; number++) {
    const template = TEMPLATES[number];
    let feature = number;
    for (let k = 0; k < template.length; k += 2) feature = mix(feature, at(template[k], template[k + 1]));
    features.push(feature);
  }
  for (let offset = 3; offset <= REACH; offset++)
    features.push(mix(-1, at(offset, WORD)), mix(-2, at(-offset, CLASS)));
  return features;
}

/** The classifier is surer of the commonest label than it should be. This much is taken from its logarithm. */
const OUTSIDE_PENALTY = 0.3;

interface Path {
  readonly label: number;
  readonly logProbability: number;
  readonly previous?: Path;
}

function tag({ classifier, beam }: EntityTagger, tokens: readonly string[]): string[] {
  const { labels } = classifier;
  const attributes = attributesOf(tokens);
  const successors = labels.map((last) =>
    labels.flatMap((next, label) => (canFollow(last, next) ? label : [])),
  );
  const outside = labels.indexOf('O');
  let paths: Path[] = [{ label: outside, logProbability: 0 }];
  for (let i = 0; i < tokens.length; i++) {
    const shares = classify(classifier, featuresOf(tokens, attributes, i));
    // Of the paths that end alike, only the best can win.
    const best: Path[] = [];
    for (const previous of paths) {
      for (const label of successors[previous.label]) {
        const logProbability =
          previous.logProbability + Math.log(shares[label]) - (label === outside ? OUTSIDE_PENALTY : 0);
        if (!best[label] || logProbability > best[label].logProbability)
          best[label] = { label, logProbability, previous };
      }
    }
    paths = best
      .filter(Boolean)
      .sort((a, b) => b.logProbability - a.logProbability)
      .slice(0, beam);
  }
  const found: string[] = [];
  const closed = paths.find(({ label }) => successors[label].includes(outside));
  for (let path = closed ?? paths[0]; path.previous; path = path.previous) found.push(labels[path.label]);
  return found.reverse();
}

function findMentions(tagger: EntityTagger, { words }: Sentence): Mention[] {
  const pieces = words.flatMap((word, index) =>
    (tagger.byCharacter && isChinese(word) ? [...word.text] : [word.text]).map((token) => ({ token, index })),
  );
  // An entity that ends inside one of the sentence's words takes the whole word.
  let end = 0;
  return mentionsOf(
    tag(
      tagger,
      pieces.map(({ token }) => token),
    ),
  ).flatMap(({ from, to, type }) => {
    const mention = {
      from: Math.max(end, pieces[from].index),
      to: pieces[to - 1].index + 1,
      type: usualTypes.get(type) ?? type,
    };
    end = mention.to;
    return mention.from < mention.to ? mention : [];
  });
}

export const entities = annotatorKind({
  options: optionGroup('EntityTaggerOptions', 'A maximum-entropy entity tagger.', {
    epochs: z
      .int()
      .min(1)
      .max(200)
      .optional()
      .describe('Passes over the examples. By default from 20 for little data down to 2.'),
    beam: z.int().min(1).max(64).default(4).describe('How many label sequences the search keeps.'),
    seed,
  }),
  example: z
    .object({
      tokens,
      labels: z.array(label.regex(/^(O|[BIMES]-.+)$/, 'expected O, or B- or I- and a type')),
    })
    .refine(...hasLabelPerToken)
    .transform(({ tokens, labels }) => ({ tokens, labels: toBioes(labels) })),

  async train(examples, { epochs, beam, seed }, context): Promise<EntityTagger> {
    const labels = labelSet(['O', ...examples.flatMap(({ labels }) => [...new Set(labels)])]);
    const attributes: Int32Array[] = [];
    const casesOf = (group: number) => {
      const { tokens, labels: gold } = examples[group];
      const own = (attributes[group] ??= attributesOf(tokens));
      return tokens.map((_, i) => ({ features: featuresOf(tokens, own, i), label: labels.indexOf(gold[i]) }));
    };
    const tokenCount = examples.reduce((total, { tokens }) => total + tokens.length, 0);
    const training = {
      labels,
      together: wellFormed(labels),
      groups: examples.length,
      casesOf,
      size: 20 * tokenCount,
      epochs: epochs ?? Math.max(2, Math.min(20, Math.round(4_000_000 / tokenCount))),
      seed,
      rate: 0.1,
    };
    const byCharacter = !examples.some(({ tokens }) => tokens.some((token) => /\p{sc=Han}{2}/u.test(token)));
    return { classifier: await trainMaxent(training, context), beam, byCharacter };
  },

  async evaluate(tagger, examples, context) {
    let [right, found, wanted] = [0, 0, 0];
    for (const [i, { tokens, labels }] of examples.entries()) {
      const [ours, gold] = [tag(tagger, tokens), labels].map((marks) =>
        mentionsOf(marks).map((mention) => JSON.stringify(mention)),
      );
      right += ours.filter((mention) => gold.includes(mention)).length;
      [found, wanted] = [found + ours.length, wanted + gold.length];
      await context.step(i / examples.length);
    }
    return {
      PRECISION: right / (found || 1),
      RECALL: right / (wanted || 1),
      F1: (2 * right) / (found + wanted || 1),
    };
  },

  skills: (tagger) => ({ findMentions: (sentence) => findMentions(tagger, sentence) }),
  labels: ({ classifier }) =>
    labelSet(
      classifier.labels
        .filter((label) => label !== 'O')
        .map((label) => usualTypes.get(label.slice(2)) ?? label.slice(2)),
    ),
});
