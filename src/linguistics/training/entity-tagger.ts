/** Entities by maximum entropy (Borthwick 1999): a classifier labels each token, and a beam keeps the labels consistent. */
import { z } from 'zod';
import { optionGroup } from '../../options.js';
import { isChinese, type Mention, type Sentence } from '../words.js';
import { attributesOf, featuresOf } from './entity-features.js';
import {
  canFollow,
  entityExample,
  entityScores,
  mentionsOf,
  toBioes,
  usualType,
  wellFormed,
} from './entity-labels.js';
import { annotatorKind, labelSet, seed } from './kind.js';
import { classify, trainMaxent, type Maxent } from './maxent.js';

export interface EntityTagger {
  readonly classifier: Maxent;
  readonly beam: number;
  /** Whether the data had Chinese a character to a token. Texts are then cut the same way. */
  readonly byCharacter: boolean;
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
  const tokens = pieces.map(({ token }) => token);
  return mentionsOf(tag(tagger, tokens)).flatMap(({ from, to, type }) => {
    const mention = {
      from: Math.max(end, pieces[from].index),
      to: pieces[to - 1].index + 1,
      type: usualType(type),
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
  example: entityExample.transform(({ tokens, labels }) => ({ tokens, labels: toBioes(labels) })),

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

  evaluate(tagger, examples, context) {
    const keysOf = (labels: readonly string[]) =>
      mentionsOf(labels).map((mention) => JSON.stringify(mention));
    return entityScores(examples, context, ({ tokens, labels }) => ({
      found: keysOf(tag(tagger, tokens)),
      wanted: keysOf(labels),
    }));
  },

  skills: (tagger) => ({ findMentions: (sentence) => findMentions(tagger, sentence) }),
  labels: ({ classifier }) =>
    labelSet(classifier.labels.filter((label) => label !== 'O').map((label) => usualType(label.slice(2)))),
});
