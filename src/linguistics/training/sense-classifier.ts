import { z } from 'zod';
import { groupBy } from '../../maps.js';
import { topIndices } from '../../math/ranking.js';
import { optionGroup } from '../../options.js';
import { readSentences } from '../sentences.js';
import type { Word } from '../words.js';
import { label } from './data.js';
import { accuracyOf, annotatorKind, epochs, labelSet, seed } from './kind.js';
import { classify, hash, mix, trainOnCases, type Maxent } from './maxent.js';

/** One classifier for each ambiguous word, with the spellings that the word had in the data. */
type SenseModel = readonly {
  readonly word: string;
  readonly forms: readonly string[];
  readonly classifier: Maxent;
}[];

/** How far on either side a word still tells of the topic. */
const WINDOW = 50;

/** The words and parts of speech around word `at`, singly and in pairs, and the bag of words further out. */
function featuresOf(words: readonly Word[], at: number): number[] {
  const [normal, tag] = (['normal', 'partOfSpeech'] as const).map(
    (field, template) => (offset: number) => hash(template, words[at + offset]?.[field]),
  );
  const features = new Set([hash(2)]);
  for (let offset = -3; offset <= 3; offset++) {
    features.add(mix(offset, normal(offset))).add(mix(offset, tag(offset)));
    if (offset < -2 || offset > 1) continue;
    for (const first of [normal, tag])
      for (const second of [normal, tag]) features.add(mix(mix(offset, first(offset)), second(offset + 1)));
  }
  features.add(mix(normal(-1), normal(1)));
  for (let i = Math.max(0, at - WINDOW); i < Math.min(words.length, at + WINDOW); i++) {
    const { lemma, partOfSpeech } = words[i];
    if (i === at || partOfSpeech === 'PUNCT') continue;
    features.add(hash(3, lemma));
    if (/^(NOUN|PROPN|VERB|ADJ)$/.test(partOfSpeech)) features.add(hash(4, lemma.slice(0, 5)));
    if (Math.abs(i - at) <= 5) features.add(hash(i < at ? 5 : 6, lemma));
  }
  return [...features];
}

const example = z
  .object({ word: label, sense: label, text: z.string(), position: z.int().min(0).optional() })
  .transform(({ word: given, sense, text, position }, context) => {
    const word = given.toLowerCase();
    const words = [...readSentences(text)].flatMap((sentence) => sentence.words);
    const isWord = ({ lemma, normal }: Word) => lemma === word || normal === word;
    let at = words.findIndex(isWord);
    if (position !== undefined) {
      const pieces = text.split(' ');
      const start = pieces.slice(0, position).reduce((offset, piece) => offset + piece.length + 1, 0);
      const inside = (candidate: Word) =>
        candidate.end > start && candidate.start < start + pieces[position]?.length;
      at = words.findIndex((candidate) => inside(candidate) && isWord(candidate));
      if (at < 0) at = words.findIndex(inside);
    }
    if (at >= 0) return { word, sense, form: words[at].normal, features: featuresOf(words, at) };
    const message =
      position === undefined ? 'expected a word of the text' : 'expected the index of a word of the text';
    context.issues.push({
      code: 'custom',
      message,
      input: position ?? given,
      path: [position === undefined ? 'word' : 'position'],
    });
    return z.NEVER;
  });

function decide(classifier: Maxent, features: readonly number[]) {
  const shares = classify(classifier, features);
  const [best] = topIndices(shares, 1);
  return { sense: classifier.labels[best], confidence: shares[best] };
}

export const senses = annotatorKind({
  options: optionGroup(
    'SenseClassifierOptions',
    'A maximum-entropy classifier of the senses of each word in the data.',
    {
      epochs: epochs(30),
      seed,
    },
  ),
  example,

  async train(examples, { epochs, seed }, context): Promise<SenseModel> {
    const byWord = groupBy(examples, ({ word }) => word);
    const model = [];
    for (const [word, own] of byWord) {
      const labels = labelSet(own.map(({ sense }) => sense));
      const cases = own.map(({ features, sense }) => ({ features, label: labels.indexOf(sense) }));
      const step = (share = 0): Promise<void> => context.step((model.length + share) / byWord.size);
      const classifier = await trainOnCases(
        cases,
        { labels, epochs, seed, rate: 0.1, dropout: 0.5 },
        { step },
      );
      model.push({ word, forms: [...new Set(own.map(({ form }) => form))], classifier });
    }
    return model;
  },

  async evaluate(model, examples, context) {
    const classifiers = new Map(model.map(({ word, classifier }) => [word, classifier]));
    return {
      ACCURACY: await accuracyOf(examples, context, ({ word, features, sense }) => [
        classifiers.has(word) && decide(classifiers.get(word)!, features).sense === sense,
      ]),
    };
  },

  skills(model) {
    const classifiers = new Map(
      model.flatMap(({ word, forms, classifier }) =>
        [word, ...forms].map((form) => [form, classifier] as const),
      ),
    );
    return {
      findSenses: (words, from) =>
        words.slice(from).flatMap(({ text, start, end, lemma, normal }, i) => {
          const classifier = classifiers.get(lemma) ?? classifiers.get(normal);
          return classifier ? { text, start, end, ...decide(classifier, featuresOf(words, from + i)) } : [];
        }),
    };
  },
  labels: (model) => model.flatMap(({ classifier }) => classifier.labels),
});
